from bot.habits.past import Past
from bot.model.past import PastChange


def filed(folder, kind, count=20):
    return [PastChange(f"Change thing {n}", (f"{folder}/a.go",), "A note.", kind=kind) for n in range(count)]


def chances(changes, folder):
    asked = PastChange("Change something else", (f"{folder}/b.go",))
    return Past(lambda: changes).learn(lambda change: change.kind)(asked)


def test_it_learns_an_answer_from_the_paths():
    changes = [change for pair in zip(filed("server", "Server"), filed("cli", "CLI"), strict=True) for change in pair]
    assert chances(changes, "server")["Server"] > 0.8
    assert chances(changes, "cli")["CLI"] > 0.8


def test_newer_changes_weigh_more():
    assert chances(filed("server", "New", 100) + filed("server", "Old", 200), "server")["New"] > 0.5


def test_changes_without_an_answer_teach_nothing():
    assert chances(filed("server", None), "server") == {}
