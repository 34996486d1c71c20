#pragma once

#include "ui/inspector/SectionModel.h"

#include <QWidget>

namespace reins {

struct WindowUse
{
    QList<TokenShare> shares;
    /// The sections and what frames them.
    int tokens = 0;
    int reserved = 0;
    int window = 0;
    bool exact = false;
    /// An estimate, scaled by the server's earlier counts.
    bool corrected = false;
    /// The server's own count of this request; 0 until it has given one.
    qint64 serverTokens = 0;
    /// Those of them that came from the server's cache.
    qint64 cachedTokens = 0;
    /// Where the user's edit breaks the cache, and how many cached tokens come after that.
    QString breakLabel;
    int tokensAfterBreak = 0;
};

/// How a request fills the model's window: a stripe for each kind of section, and hatching for the reply.
class UsageBar : public QWidget
{
    Q_OBJECT

public:
    explicit UsageBar(QWidget *parent = nullptr);

    void setUse(const WindowUse &use);

    [[nodiscard]] QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    [[nodiscard]] int excess() const;
    [[nodiscard]] QString usedText() const;
    [[nodiscard]] QString roomText() const;
    [[nodiscard]] QString countingText() const;
    [[nodiscard]] QString breakdown() const;

    WindowUse m_use;
};

} // namespace reins
