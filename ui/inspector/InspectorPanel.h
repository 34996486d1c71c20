#pragma once

#include "core/Event.h"
#include "core/Hold.h"

#include <QWidget>

namespace reins {

class Engine;

/// Shows any request of a run, and edits one that is held. Call setRun(), then feed it that run's events and
/// holds. It follows the newest request until the user chooses an older one.
class InspectorPanel : public QWidget
{
    Q_OBJECT

public:
    explicit InspectorPanel(Engine *engine, QWidget *parent = nullptr);

    /// Empty for none. Edits to a held request outlast a visit to another run.
    void setRun(const QString &run);
    /// All events so far, then each new one.
    void addEvents(const QList<Event> &events);
    /// The run's present holds, of any kind.
    void setHolds(const QList<Hold> &holds);

    /// Takes the seq of a Request, RequestEdited or Reply event.
    void showRequest(qint64 seq);
    /// False when no request is held.
    bool sendHeld();
    /// Puts the cursor at the end of the held request's last message. False when no request is held.
    bool editHeld();
};

} // namespace reins
