#pragma once

#include <QJsonObject>
#include <QList>

namespace reins {

/// A choice that a strategy puts to the user, such as whether to run a plan.
struct Consultation
{
    struct Choice
    {
        QString id;
        /// For a button.
        QString label;
        /// The user's words go with this choice.
        bool takesText = false;
    };

    /// Names the kind of choice, such as "plan", so that a front end can show the subject in its own way.
    QString topic;
    QString question;
    /// The first is the usual one. The user can always pause the run instead. A plain question has none.
    QList<Choice> choices;
    /// What the choice is about. The user may edit it.
    QJsonObject subject;
    /// Take the first choice without asking.
    bool automatic = false;
    /// With nobody there, the run goes on without any choice, and does not pause.
    bool skippable = false;
};

struct ConsultationAnswer
{
    QString choice;
    QString text;
    /// As the user left it.
    QJsonObject subject;
};

} // namespace reins
