"""What the server and the solver's process say to each other: one line of JSON each way."""

import json

from app.engine.actions import read_line, write_line
from app.engine.catalogue import read_rules
from app.engine.layout import read_layout, write_layout
from app.engine.position import Position
from app.solver.analysis import Analysis, Verdict, checked_win


def write_question(position: Position, seconds: float) -> str:
    return json.dumps(
        {
            "game": position.rules.name,
            "rules": position.rules.house_rules,
            "layout": write_layout(position.piles),
            "redeals_used": position.redeals_used,
            "seconds": seconds,
        }
    )


def read_question(text: str) -> tuple[Position, float]:
    question = json.loads(text)
    rules = read_rules(question["game"], question["rules"])
    return read_layout(rules, question["layout"], question["redeals_used"]), question["seconds"]


def write_answer(analysis: Analysis) -> str:
    return json.dumps({"verdict": analysis.verdict, "line": write_line(analysis.line)})


def read_answer(text: str, position: Position) -> Analysis:
    answer = json.loads(text)
    verdict = Verdict(answer["verdict"])
    if verdict is Verdict.WINNABLE:
        return checked_win(position, read_line(answer["line"]))
    return Analysis(verdict)
