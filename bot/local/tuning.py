"""The operator's dials. Each is read from RELNOTE_ and its name in capitals; docs/operations.md explains them."""

import os

from pydantic import BaseModel, ConfigDict, NonNegativeInt, PositiveFloat, PositiveInt, ValidationError

from bot.model.errors import UserError


class Tuning(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    writes_per_minute: NonNegativeInt = 80
    writes_per_hour: NonNegativeInt = 500
    concurrency: PositiveInt = 16
    attempts: PositiveInt = 12
    job_seconds: PositiveFloat = 300
    drain_seconds: PositiveInt = 20
    takeover_seconds: PositiveFloat = 30
    sweep_seconds: PositiveFloat = 300
    keep_days: PositiveFloat = 8

    @property
    def write_limits(self) -> dict[int, int]:
        """By the window's length in seconds. A dial at 0 sets no limit."""
        return {
            seconds: most for seconds, most in ((60, self.writes_per_minute), (3_600, self.writes_per_hour)) if most
        }


def read_tuning() -> Tuning:
    values = {name: os.environ.get(_variable(name), "").strip() for name in Tuning.model_fields}
    try:
        return Tuning.model_validate({name: value for name, value in values.items() if value})
    except ValidationError as error:
        problem = error.errors()[0]
        raise UserError(f"{_variable(str(problem['loc'][0]))}: {problem['msg']}.") from None


def _variable(name: str) -> str:
    return f"RELNOTE_{name.upper()}"
