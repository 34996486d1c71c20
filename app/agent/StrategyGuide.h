#pragma once

#include <QStringList>

namespace reins {

/// What a front end says about a strategy, and what it asks for before a run.
struct StrategyGuide
{
    struct Role
    {
        /// Of its model calls.
        QString purpose;
        /// Such as "Reviewer's model".
        QString label;
    };

    QString name;
    QString title;
    QString goodFor;
    /// What its task is called, such as "Question".
    QString taskLabel;
    QString taskHint;
    /// The template that holds its standing instructions.
    QString mainTemplate;
    /// What RunOptions::rounds is called, or empty.
    QString roundsLabel;
    /// Offers to raise it by %1.
    QString moreRoundsText;
    /// Each may have a model of its own.
    QList<Role> roles;
    /// Of its model calls, beside those that all strategies make.
    QStringList purposes;
    /// Its commands are shown as actions, and their results as observations.
    bool speaksOfActions = false;
    /// It has a name, a role and goals.
    bool hasAgent = false;
    /// It starts from constraints and tips, and may keep a failed episode's files.
    bool hasLessons = false;
};

} // namespace reins
