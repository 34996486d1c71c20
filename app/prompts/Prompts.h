#pragma once

#include "util/Memo.h"

#include <QHash>
#include <QMap>
#include <QString>

#include <optional>

namespace reins {

/// The text templates in resources/prompts. A file of the same name in the user's own folder wins, and a
/// run's own text wins over both.
class Prompts
{
public:
    using Values = QMap<QString, QString>;

    explicit Prompts(QString userFolder = {}, const QMap<QString, QString> &ofRun = {});

    /// Fills each {{placeholder}} of a template such as "autogpt/goals". Values are never expanded in turn.
    [[nodiscard]] QString render(const QString &name, const Values &values = {}) const;
    /// The same for a template's text.
    static QString fill(const QString &text, const Values &values);

    [[nodiscard]] const QString &source(const QString &name) const;
    /// The name of the template that replaces a command's own description, if the user or the run has one.
    static QString descriptionTemplate(const QString &command);
    static bool isDescriptionTemplate(const QString &name);
    /// Nothing if there is no such template.
    [[nodiscard]] std::optional<QString> description(const QString &command) const;
    /// The template from which render() made this text; empty if it did not.
    [[nodiscard]] QString templateOf(const QString &rendered) const;
    /// Of a template that has been read: "shipped", "user" or "run".
    [[nodiscard]] QString ownerOf(const QString &name) const { return m_owners.value(name); }

private:
    QString m_userFolder;
    mutable QHash<QString, QString> m_sources;
    mutable QHash<QString, QString> m_owners;
    mutable QHash<QString, std::optional<QString>> m_descriptions;
    /// Most templates are filled in alike at every step.
    mutable QHash<QString, Memo<Values, QString>> m_latest;
    /// Names by the hash of what was rendered, so that a long run does not keep every text.
    mutable QHash<size_t, QString> m_rendered;
};

} // namespace reins
