import pytest


@pytest.fixture
def camp(start):
    """Ada, worn out and with no skills, and Bram, a healer. Every check is asked. Then the lines given."""

    def camp(*lines, seed=0):
        return start(
            "heroes-bane",
            "rule sure-checks=ask",
            "add Ada vigor=10/40 morale=10/40",
            "add Bram vigor=10 morale=10 field-medicine=1 surgery=2 herbalism=3 restoration=4",
            *lines,
            seed=seed,
        )

    return camp


@pytest.fixture
def healing(camp):
    """Ada with one injury, treated and on the healing clock."""

    def healing(severity, *lines, wound="part=arms type=burn"):
        session = camp(f"injure Ada {severity} {wound}")
        while session["Ada"]["injuries"][0]["steps"]:
            session.play("tend Ada skip=yes")
        session.play(*lines)
        return session

    return healing
