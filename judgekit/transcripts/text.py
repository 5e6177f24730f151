"""A transcript as plain text, for people."""

from judgekit.transcripts.transcript import Transcript


def transcript_text(transcript: Transcript) -> str:
    """Numbered as evidence is, with each result tied to its call."""
    answers = {exchange.result_index: exchange for exchange in transcript.exchanges}
    blocks = []
    for index, message in enumerate(transcript.messages):
        heading = f"[{index}] {message.role}"
        if exchange := answers.get(index):
            outcome = "failure" if exchange.failed else "result"
            heading += f", {outcome} of {exchange.call.name} in [{exchange.index}]"
        elif message.role == "tool":
            heading += ", matching no call"
        if message.timestamp:
            heading += f", at {message.timestamp.isoformat()}"
        lines = [heading, message.reasoning and f"(thinking) {message.reasoning}", message.content]
        lines += [
            f"calls {own.call}{'' if own.result else ' (no result)'}"
            for own in transcript.exchanges
            if own.index == index
        ]
        blocks.append("\n".join(filter(None, lines)))
    return "\n\n".join(blocks)
