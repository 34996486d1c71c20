#include "ui/inspector/UsageBar.h"

#include "ui/common/SpendingText.h"
#include "ui/common/Theme.h"

#include <QPainter>
#include <QPainterPath>

namespace reins {

constexpr int usageBarHeight = 10;
constexpr int usageTextGap = 4;

UsageBar::UsageBar(QWidget *parent)
    : QWidget(parent)
{
    setObjectName("usageBar");
    setAccessibleName(tr("Use of the context window"));
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
}

void UsageBar::setUse(const WindowUse &use)
{
    m_use = use;
    QStringList spoken{usedText(), roomText(), countingText()};
    for (const TokenShare &share : use.shares)
        spoken.append(tr("%1: %2").arg(share.label, tokenText(share.tokens, use.exact)));
    spoken.removeAll(QString());
    setAccessibleDescription(spoken.join(". "));
    setToolTip(breakdown());
    update();
}

QSize UsageBar::sizeHint() const
{
    return {200, usageBarHeight + usageTextGap + (2 * fontMetrics().lineSpacing())};
}

int UsageBar::excess() const
{
    return m_use.window > 0 ? m_use.tokens + m_use.reserved - m_use.window : 0;
}

QString UsageBar::usedText() const
{
    const QString used = tokenText(m_use.tokens, m_use.exact);
    const QString text = m_use.window > 0 ? tr("%1 of %2 tokens").arg(used, tokenText(m_use.window, true))
                                          : tr("%1 tokens").arg(used);
    return m_use.exact ? text : tr("%1 (estimated)").arg(text);
}

QString UsageBar::roomText() const
{
    if (excess() > 0)
        return tr("%1 too many").arg(tokenText(excess(), m_use.exact));
    return m_use.reserved > 0 ? tr("%1 kept for the reply").arg(tokenText(m_use.reserved, true)) : QString();
}

QString UsageBar::countingText() const
{
    if (m_use.tokensAfterBreak > 0)
        return tr("The cache breaks at “%1”, losing %2 tokens")
            .arg(m_use.breakLabel, tokenText(m_use.tokensAfterBreak, false));
    if (m_use.serverTokens > 0 && m_use.cachedTokens > 0)
        return tr("The server counted %1, and read %2% from its cache")
            .arg(tokenText(m_use.serverTokens, true),
                 cachedPercentText({m_use.serverTokens, m_use.cachedTokens}));
    if (m_use.serverTokens > 0)
        return tr("The server counted %1").arg(tokenText(m_use.serverTokens, true));
    return m_use.corrected ? tr("Estimates are corrected by the server's earlier figures") : QString();
}

QString UsageBar::breakdown() const
{
    QString rows;
    for (const TokenShare &share : m_use.shares) {
        rows +=
            QStringLiteral("<tr><td><font color='%1'>■</font> %2&nbsp;</td><td align=right>%3</td></tr>")
                .arg(share.color.name(), share.label.toHtmlEscaped(), tokenText(share.tokens, m_use.exact));
    }
    return "<table>" + rows + "</table>";
}

void UsageBar::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    const QColor muted = toneColor(palette(), Tone::Muted);
    const QColor bad = toneColor(palette(), Tone::Bad);
    const QRect textRect = rect().adjusted(0, usageBarHeight + usageTextGap, 0, 0);
    painter.drawText(textRect, Qt::AlignLeft, usedText());
    painter.setPen(m_use.tokensAfterBreak > 0 ? toneColor(palette(), Tone::Warning) : muted);
    painter.drawText(textRect, Qt::AlignLeft | Qt::AlignBottom,
                     fontMetrics().elidedText(countingText(), Qt::ElideMiddle, width()));
    painter.setPen(excess() > 0 ? bad : muted);
    painter.drawText(textRect, Qt::AlignRight, roomText());

    const QRectF bar(0.5, 0.5, width() - 1, usageBarHeight - 1);
    QPainterPath outline;
    outline.addRoundedRect(bar, 3, 3);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillPath(outline, palette().base());
    painter.setClipPath(outline);
    const double scale = bar.width() / std::max({1, m_use.window, m_use.tokens + m_use.reserved});
    double left = bar.left();
    for (const TokenShare &share : std::as_const(m_use.shares)) {
        painter.fillRect(QRectF(left, 0, share.tokens * scale, usageBarHeight), share.color);
        // Neighbours can be told apart without their colours.
        if (left > bar.left() && share.tokens * scale > 3)
            painter.fillRect(QRectF(left, 0, 1, usageBarHeight), palette().base());
        left += share.tokens * scale;
    }
    const double reserved = m_use.reserved * scale;
    painter.fillRect(QRectF(bar.right() - reserved, 0, reserved, usageBarHeight),
                     QBrush(muted, Qt::BDiagPattern));
    painter.setClipping(false);
    QColor border = muted;
    border.setAlphaF(0.5F);
    painter.strokePath(outline, excess() > 0 ? bad : border);
}

} // namespace reins
