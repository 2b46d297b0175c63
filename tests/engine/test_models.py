from pydantic import BaseModel

from aftermath import rules


def test_no_model_needs_the_attribute_hook_that_the_app_takes_away():
    for system in rules.SYSTEMS:
        rules.load(system)
    models, ours = [BaseModel], []
    while models:
        model = models.pop()
        models += model.__subclasses__()
        ours += [model] * model.__module__.startswith("aftermath.")
    assert len(ours) > 100
    assert [each for each in ours if each.__private_attributes__ or each.model_config.get("extra") == "allow"] == []
