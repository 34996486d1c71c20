#pragma once

#include "agent/Origins.h"

#include <QTextEdit>

namespace reins {

/// What was left out of a request and why, and then where each of its sections came from.
class OriginsView : public QTextEdit
{
    Q_OBJECT

public:
    explicit OriginsView(QWidget *parent = nullptr);

    void setRequest(const ChatRequest &request);

private:
    QList<OriginText> m_origins;
};

} // namespace reins
