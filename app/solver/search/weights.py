"""What the guide charges for each feature of a state or a step. Lower is better.

The numbers were fitted on random deals, to find wins in the fewest states.
"""

from dataclasses import dataclass

from app.engine.rules import Rules, Spaces


@dataclass(frozen=True, slots=True, kw_only=True)
class Weights:
    # For each of these in the state.
    reserve_card: float
    talon_card: float
    card_home: float
    lowest_foundation: float
    space: float
    # For each doubling of the number of steps to choose from.
    choices: float
    # For the kind of step. One from the tableau to a foundation costs nothing.
    talon_to_foundation: float
    talon_to_stepping_stone: float
    talon_to_tableau: float
    from_reserve: float
    whole_pile: float
    tail: float
    into_space: float
    # For a talon card: each place further along, and if it could have been played a step ago.
    talon_place: float
    passed_over: float
    # For each doubling of the times that the search has met the same thing.
    same_step: float
    same_foundations: float
    same_exposed_cards: float
    # Only where passes are limited.
    draw: float = 0
    redeal: float = 0
    waste_card: float = 0
    last_waste_card: float = 0
    waste_blocker: float = 0


CARRY_OVER = Weights(
    reserve_card=3,
    talon_card=0.1,
    card_home=-0.3,
    lowest_foundation=-0.9,
    space=1.1,
    choices=1.9,
    talon_to_foundation=-2.5,
    talon_to_stepping_stone=0.9,
    talon_to_tableau=5.1,
    from_reserve=-8.1,
    whole_pile=-0.1,
    tail=2.8,
    into_space=-0.1,
    talon_place=0,
    passed_over=1.8,
    same_step=0.9,
    same_foundations=0.5,
    same_exposed_cards=0.6,
)
FREE_SPACES = Weights(
    reserve_card=1,
    talon_card=-1,
    card_home=-0.7,
    lowest_foundation=-0.3,
    space=0.6,
    choices=1.4,
    talon_to_foundation=-3.7,
    talon_to_stepping_stone=1.8,
    talon_to_tableau=3.9,
    from_reserve=-6.3,
    whole_pile=1,
    tail=6.4,
    into_space=0.1,
    talon_place=0.2,
    passed_over=3.1,
    same_step=1.6,
    same_foundations=1.1,
    same_exposed_cards=1.1,
)
REFILLED_SPACES = Weights(
    reserve_card=1.2,
    talon_card=-1.5,
    card_home=-1.5,
    lowest_foundation=-0.7,
    space=0.8,
    choices=1.3,
    talon_to_foundation=-2.1,
    talon_to_stepping_stone=1.8,
    talon_to_tableau=4.5,
    from_reserve=1.4,
    whole_pile=2.9,
    tail=2.9,
    into_space=1,
    talon_place=0.24,
    passed_over=7.1,
    same_step=1.5,
    same_foundations=1.3,
    same_exposed_cards=0.7,
)
FEW_PASSES = Weights(
    reserve_card=0.9,
    talon_card=-0.3,
    card_home=-1,
    lowest_foundation=-2,
    space=-0.6,
    choices=0,
    talon_to_foundation=0,
    talon_to_stepping_stone=-2,
    talon_to_tableau=-0.7,
    from_reserve=0.7,
    whole_pile=0.6,
    tail=2.4,
    into_space=1.8,
    talon_place=0,
    passed_over=1,
    same_step=-0.2,
    same_foundations=0.8,
    same_exposed_cards=2.1,
    draw=2.5,
    redeal=-43.2,
    waste_card=1.9,
    last_waste_card=2.1,
    waste_blocker=3.4,
)
ONE_PASS = Weights(
    reserve_card=1.3,
    talon_card=1.8,
    card_home=-4.2,
    lowest_foundation=-2.1,
    space=0.3,
    choices=0,
    talon_to_foundation=-1.7,
    talon_to_stepping_stone=0.8,
    talon_to_tableau=1.1,
    from_reserve=1.1,
    whole_pile=1.4,
    tail=3.5,
    into_space=1.5,
    talon_place=0,
    passed_over=0.7,
    same_step=0.4,
    same_foundations=0.8,
    same_exposed_cards=1.5,
    draw=2.3,
    redeal=-29,
    waste_card=1.3,
    last_waste_card=1.2,
    waste_blocker=4.7,
)


def weights_for(rules: Rules) -> Weights:
    if rules.redeals is not None:
        return FEW_PASSES if rules.redeals else ONE_PASS
    if rules.carry_over:
        return CARRY_OVER
    return REFILLED_SPACES if rules.spaces is Spaces.REFILLED else FREE_SPACES
