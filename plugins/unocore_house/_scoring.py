"""The rules that each decide who scores what, of which a table can play one."""

ONE_WAY_OF_SCORING = dict.fromkeys(
    ("low-score", "elimination", "partners", "play-on", "mercy"), "each has its own way to end and score a round"
)
