#pragma once

#include "util/EnumNames.h"

#include <QJsonObject>

#include <array>

namespace reins {

/// How long an edit to a held request lasts. Template is Run, and a change to the user's templates too.
enum class EditScope : quint8 { Once, Run, Template };
constexpr auto namesOf(EditScope /*unused*/)
{
    return std::array{"once", "run", "template"};
}

/// A change that the gate makes to each later request of a run. The strategy still proposes what it would
/// have, so a resume and a replay find the requests that were recorded.
struct LastingEdit
{
    enum class Kind : quint8 { Template, Section, Addition, Model, Temperature };

    Kind kind = Kind::Section;
    /// The template's name, the section's label, or the added message's role.
    QString name;
    /// Of the requests that an addition, a model or a temperature is for.
    QString purpose;
    /// The text of the template or the section that it replaces.
    QString before;
    QString after;

    bool operator==(const LastingEdit &) const = default;
    [[nodiscard]] QJsonObject toJson() const;
    static LastingEdit fromJson(const QJsonObject &json);
};

constexpr auto namesOf(LastingEdit::Kind /*unused*/)
{
    return std::array{"template", "section", "addition", "model", "temperature"};
}

} // namespace reins
