from dataclasses import field, replace

from bot.model.values import value_class


@value_class
class Login:
    name: str
    secret: str = field(default="", repr=False)
    seen_at: int = field(default=0, compare=False)


@value_class
class Guest(Login):
    pass


@value_class
class Nobody:
    pass


def test_values_are_equal_by_their_class_and_their_compared_fields():
    ada = Login("ada")
    assert {ada, replace(ada, seen_at=5)} == {ada}
    assert all(ada != other for other in (Login("bob"), Login("ada", "key"), Guest("ada"), ("ada", ""), None))
    assert {Nobody(), Nobody()} == {Nobody()}


def test_a_hidden_field_is_not_shown():
    assert repr(Login("ada", "key")) == "Login(name='ada', seen_at=0)"
