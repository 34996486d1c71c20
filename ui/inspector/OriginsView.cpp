#include "ui/inspector/OriginsView.h"

namespace reins {

static QString originRow(const OriginText &section, const QString &text)
{
    return "<tr><td style='padding: 2px 10px 2px 0'>" + section.label.toHtmlEscaped()
           + "</td><td style='padding: 2px 0'>" + text.toHtmlEscaped() + "</td></tr>";
}

OriginsView::OriginsView(QWidget *parent)
    : QTextEdit(parent)
{
    setObjectName("origins");
    setAccessibleName(tr("What was left out, and where each section came from"));
    setReadOnly(true);
    setFrameShape(QFrame::NoFrame);
    document()->setDocumentMargin(8);
}

void OriginsView::setRequest(const ChatRequest &request)
{
    const QList<OriginText> sections = originsOf(request.tools) + originsOf(request.messages);
    if (std::exchange(m_origins, sections) == sections)
        return;
    QString missing;
    QString origins;
    for (const OriginText &section : sections) {
        origins += originRow(section, section.origin);
        if (!section.leftOut.isEmpty())
            missing += originRow(section, section.leftOut);
    }
    if (missing.isEmpty())
        missing = "<tr><td style='padding: 2px 0'>" + tr("Nothing.").toHtmlEscaped() + "</td></tr>";
    const auto part = [](const QString &heading, const QString &rows) -> QString {
        return "<b>" + heading.toHtmlEscaped() + "</b><table style='margin-bottom: 10px'>" + rows
               + "</table>";
    };
    setHtml(part(tr("Left out to fit"), missing) + part(tr("Where each section came from"), origins));
}

} // namespace reins
