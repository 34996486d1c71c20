#pragma once

#include "engine/replay/Replay.h"
#include "recorder/Playback.h"

namespace reins {

class Journal;

/// The detail of the event that says what a program's call has got. Exports leave it out.
QJsonObject storedReply(const RelayedReply &reply);

/// The calls of a recording, with their replies up to a step. It blocks.
Playback readPlayback(Journal &journal, const QString &run, int lastStep);

/// For a request that a playback has no match for.
ReplayDifference differenceFrom(Journal &journal, const QString &run, const Playback &playback,
                                const ChatRequest &request, const QByteArray &body);

} // namespace reins
