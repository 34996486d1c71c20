#pragma once

#include "util/Result.h"

#include <QStringList>

namespace reins {

/// The user's own versions of the prompt templates, which Prompts prefers to the shipped ones. A version may
/// use only the placeholders of the shipped template, since no others are filled in.
class TemplateFolder
{
public:
    explicit TemplateFolder(const QString &dataFolder);

    [[nodiscard]] const QString &path() const { return m_path; }

    /// Of every shipped template, such as "autogpt/goals".
    static QStringList names();
    /// The templates in which the user has described a command, such as "commands/read_file". None is
    /// shipped.
    [[nodiscard]] QStringList describedCommands() const;
    static QString shipped(const QString &name);
    /// Each once, as in "{{goals}}".
    static QStringList placeholdersIn(const QString &text);
    /// The shipped template's placeholders that the text does without.
    static QStringList leftOut(const QString &name, const QString &text);

    /// Fails on a placeholder that the shipped template lacks.
    static Result<> checkPlaceholders(const QString &name, const QString &text);

    [[nodiscard]] bool isChanged(const QString &name) const;
    /// The user's version, or else the shipped one.
    [[nodiscard]] Result<QString> text(const QString &name) const;
    /// Refuses an unknown placeholder. Saving the shipped text removes the user's version.
    [[nodiscard]] Result<> save(const QString &name, const QString &text) const;
    /// Fails on the first version that cannot be read or has an unknown placeholder.
    [[nodiscard]] Result<> check() const;

private:
    [[nodiscard]] QString fileOf(const QString &name) const;

    QString m_path;
};

} // namespace reins
