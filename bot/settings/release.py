"""How merged notes are published."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from bot.settings.section import Section

FormName = Literal["keep-a-changelog", "kubernetes", "kotlin", "krel-json"]
Name = Annotated[str, StringConstraints(min_length=1, max_length=60, pattern=r"^[^\r\n]+$")]
Names = Annotated[tuple[Name, ...], Field(max_length=50)]


class ChangelogSettings(Section):
    form: FormName = Field("keep-a-changelog", description="The form of the published changelog.")
    sections: dict[Name, Names] = Field(
        default_factory=dict,
        max_length=50,
        description="Headings in order, each with the kinds that go under it, in place of the form's own. "
        "`*` takes the rest.",
    )
    kind_labels: Names = Field(("kind/", "type/", "type:"), description="Prefixes of the labels that name a kind.")
    area_labels: Names = Field(
        ("area/", "area:", "component/"), description="Prefixes of the labels that name a subsystem."
    )
    sig_labels: Names = Field(("sig/",), description="Prefixes of the labels that name a SIG.")
