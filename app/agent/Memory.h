#pragma once

#include "util/EnumNames.h"

#include <QJsonObject>

#include <array>

namespace reins {

/// Something an agent may recall. Steps and pages belong to their run, and notes to every run of the same
/// agent.
struct Memory
{
    enum class Kind : quint8 { Step, Page, Note };

    Kind kind = Kind::Note;
    QString text;
    /// For a page.
    QString title;
    QString url;

    // Set when it is read back, where a long text comes in parts.
    qint64 id = 0;
    int step = 0;
    QString agent;

    /// The text, after a word on where it is from.
    [[nodiscard]] QString forModel() const;
    [[nodiscard]] QJsonObject toJson() const;
    static Memory fromJson(const QJsonObject &json);
};

constexpr auto namesOf(Memory::Kind /*unused*/)
{
    return std::array{"step", "page", "note"};
}

struct RecallQuery
{
    QString text;
    /// Leaves out this step and later ones, which the model can still see; 0 leaves out nothing.
    int beforeStep = 0;
    int limit = 5;
};

} // namespace reins
