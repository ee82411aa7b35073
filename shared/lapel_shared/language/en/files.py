"""English in imported files, and in the titles of windows."""

# Of several names in one file, the earliest here wins.
COLUMNS = {
    "text": "text utterance transcript transcription message content dialogue speech sentence "
    "messagetext body msg",
    "speaker": "speaker speakername speakerlabel speakerid sender sendername from author who "
    "participant person username user name role",
    "time": "time timestamp datetime starttime start begin startseconds startms offset sentat "
    "createdat when ts unixtime",
    "date": "date day",
    "id": "id lineid messageid utteranceid turnid ref",
}
