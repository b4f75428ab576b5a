"""Why a field was refused, in our own words: pydantic's are in English only."""

import re
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from app.engine.errors import Unreadable, quoted

_Model = TypeVar("_Model", bound=BaseModel)


def read_fields(model: type[_Model], fields: dict[str, object]) -> _Model:
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        problem = error.errors()[0]
        raise invalid(quoted(str(problem["loc"][0])), dict(problem)) from None


def invalid(field: str, problem: dict[str, Any]) -> Unreadable:
    limits = problem.get("ctx", {})
    match problem["type"].split("_"):
        case ["missing"]:
            return Unreadable("%(field)s is missing.", field=field)
        case ["int", *_]:
            return Unreadable("%(field)s is not valid: it must be a whole number.", field=field)
        case ["bool", *_]:
            return Unreadable("%(field)s is not valid: it must be true or false.", field=field)
        case ["string", "type" | "unicode"]:
            return Unreadable("%(field)s is not valid: it must be text.", field=field)
        case ["list" | "tuple", "type"]:
            return Unreadable("%(field)s is not valid: it must be a list.", field=field)
        case ["dict", "type"]:
            return Unreadable("%(field)s is not valid: it must be an object.", field=field)
        case ["date", *_]:
            return Unreadable(
                "%(field)s is not valid: it must be a day, such as 2027-01-31.", field=field
            )
        case ["greater", "than", "equal"]:
            return Unreadable(
                "%(field)s is not valid: it must be at least %(number)s.",
                field=field,
                number=limits["ge"],
            )
        case ["less", "than", "equal"]:
            return Unreadable(
                "%(field)s is not valid: it must be at most %(number)s.",
                field=field,
                number=limits["le"],
            )
        case ["enum"] | ["literal", "error"]:
            return Unreadable(
                "%(field)s is not valid: it must be one of %(known)s.",
                field=field,
                known=", ".join(re.findall("'(.*?)'", limits["expected"])),
            )
    return Unreadable("%(field)s is not valid.", field=field)
