#pragma once

#include <QStringList>

#include <memory>

namespace reins {

/// A document being written. Whatever it is given stays text: no markup in it takes effect.
class ReportPage
{
public:
    /// Folded text is there for those who look for it, and is left out where nothing can fold.
    enum class Style : quint8 { Prose, Code, Failure, Diff, Folded };
    using Rows = QList<std::pair<QString, QString>>;

    ReportPage() = default;
    virtual ~ReportPage() = default;
    Q_DISABLE_COPY_MOVE(ReportPage)

    virtual void heading(int level, const QString &text) = 0;
    /// Names with their values, a line each.
    virtual void facts(const Rows &rows) = 0;
    virtual void block(Style style, const QString &label, const QString &text) = 0;

    // A path is shown in one piece, with its spaces.

    /// Paths, each with a remark.
    virtual void files(const Rows &rows) = 0;
    virtual void file(const QString &path, const QString &text) = 0;
    /// The type is one such as "image/png".
    virtual void picture(const QString &path, const QString &type, const QByteArray &bytes) = 0;

    [[nodiscard]] virtual QByteArray bytes() const = 0;
};

std::unique_ptr<ReportPage> makeMarkdownPage();
/// It has no scripts, and its policy lets it load nothing.
std::unique_ptr<ReportPage> makeHtmlPage(const QString &title);

} // namespace reins
