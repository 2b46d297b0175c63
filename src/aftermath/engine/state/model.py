"""The base of everything saved."""

from typing import Any, ClassVar

from pydantic import BaseModel, ConfigDict, GetCoreSchemaHandler, SerializationInfo, ValidationInfo
from pydantic_core import CoreSchema, core_schema


class Model(BaseModel):
    # A schema is built on first use, so start-up pays only for what the campaign holds.
    model_config = ConfigDict(defer_build=True, extra="forbid")


class Kinded(Model):
    """One member of a union that rule sets extend. It is saved with its `kind`, and loaded by it."""

    family: ClassVar[str]
    kind: ClassVar[str]


Kinds = dict[tuple[str, str], type[Kinded]]


class ByKind:
    """Marks a field that holds any subclass: `Annotated[Timer, ByKind]`. Loading needs `Kinds` as its context,
    and saving with that context refuses a class that is not among them.
    """

    @staticmethod
    def __get_pydantic_core_schema__(base: type[Kinded], _: GetCoreSchemaHandler) -> CoreSchema:
        def load(saved: Any, info: ValidationInfo) -> Kinded:
            if isinstance(saved, base):
                return saved
            fields = dict(saved)
            kind = fields.pop("kind", None)
            kinds: Kinds = info.context or {}
            if (base.family, kind) not in kinds:
                raise ValueError(f"unknown {base.family} {kind!r}")
            return kinds[base.family, kind].model_validate(fields, context=kinds)

        def save(item: Kinded, info: SerializationInfo) -> dict[str, Any]:
            if info.context is not None and info.context.get((base.family, item.kind)) is not type(item):
                raise TypeError(f"{type(item).__name__} is no {base.family} of this game, and could never be loaded")
            return {"kind": item.kind, **item.model_dump(mode="json", context=info.context)}

        return core_schema.with_info_plain_validator_function(
            load, serialization=core_schema.plain_serializer_function_ser_schema(save, info_arg=True)
        )
