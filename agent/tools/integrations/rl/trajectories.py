"""Cards that a person has decided on, as the scored groups that Atropos reads: one JSON line for each."""

import json

from board.cards import transcripts
from board.cards.messages import Message
from board.db.store import Store

_DECIDED = """
SELECT id, accepted FROM cards WHERE kind = 'task' AND parent IS NULL AND status IN ('done', 'archived')
AND board_id = coalesce(?, board_id) AND (
    SELECT actor = 'person' AND json_extract(data, '$.to') = CASE WHEN accepted THEN 'done' ELSE 'archived' END
    FROM events WHERE card_id = cards.id AND kind = 'moved' AND json_extract(data, '$.from') = 'review' ORDER BY id DESC
) ORDER BY id
"""


def of(store: Store, board_id: int | None) -> list[str]:
    lines = []
    for card_id, accepted in store.rows(_DECIDED, board_id):
        if session := transcripts.session(store, card_id):
            tools = "\n".join(_json({"type": "function", "function": spec}) for spec in session.tools)
            turns = [("system", f"{session.system}\n<tools>\n{tools}\n</tools>"), ("user", session.opening)]
            for message in transcripts.messages(store, card_id, session.first):
                turns += _turns(message)
            messages = [{"role": role, "content": content} for role, content in turns]
            lines.append(_json({"card": card_id, "messages": [messages], "scores": [1.0 if accepted else -1.0]}) + "\n")
    return lines


def _turns(message: Message) -> list[tuple[str, str]]:
    calls = [call for call in message.calls if not call.is_check]
    objects = (f'{{"name": {_json(call.name)}, "arguments": {call.arguments}}}' for call in calls)
    made = [f"<tool_call>\n{text}\n</tool_call>" for text in objects]
    results = [("tool", f"<tool_response>\n{call.result}\n</tool_response>") for call in calls]
    return [(message.role, "\n".join(filter(None, [message.text, *made]))), *results]


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False).replace("\u2028", "\\u2028").replace("\u2029", "\\u2029")
