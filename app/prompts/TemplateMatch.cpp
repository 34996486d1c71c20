#include "prompts/TemplateMatch.h"

#include "prompts/TemplateFolder.h"

#include <QRegularExpression>

#include <algorithm>

namespace reins {
namespace {

/// Where a placeholder's value lies in a text.
struct FilledValue
{
    QString name;
    qsizetype start = 0;
    qsizetype length = 0;

    [[nodiscard]] qsizetype end() const { return start + length; }
};

std::optional<QList<FilledValue>> locateValues(const QString &source, const QString &text)
{
    static const QRegularExpression placeholder(R"(\{\{\s*(\w+)\s*\}\})");
    const QStringList pieces = source.split(placeholder);
    if (!text.startsWith(pieces.first()))
        return std::nullopt;
    QList<FilledValue> values;
    qsizetype position = pieces.first().size();
    for (const QRegularExpressionMatch &match : placeholder.globalMatch(source)) {
        const QString &next = pieces.at(values.size() + 1);
        const bool last = values.size() + 2 == pieces.size();
        const qsizetype end = last ? text.size() - next.size() : text.indexOf(next, position);
        if (end < position)
            return std::nullopt;
        values.append({match.captured(1), position, end - position});
        position = end + next.size();
    }
    return values;
}

/// Not those inside a longer word or number.
QList<qsizetype> placesOfValue(QStringView text, QStringView value)
{
    const auto joins = [text](qsizetype at) {
        return at > 0 && at < text.size() && text.at(at - 1).isLetterOrNumber()
               && text.at(at).isLetterOrNumber();
    };
    QList<qsizetype> places;
    for (qsizetype at = text.indexOf(value); at >= 0;
         at = at < text.size() ? text.indexOf(value, at + 1) : -1) {
        if (!joins(at) && !joins(at + value.size()))
            places.append(at);
    }
    return places;
}

/// How many characters around a value are the same in the edited text, were it to start at `place` there.
qsizetype sameSurroundings(QStringView text, const FilledValue &value, QStringView edited, qsizetype place)
{
    constexpr qsizetype reach = 64;
    const QStringView before = text.first(value.start).right(reach);
    const QStringView editedBefore = edited.first(place).right(reach);
    const QStringView after = text.mid(value.end(), reach);
    const QStringView editedAfter = edited.mid(place + value.length, reach);
    return (std::mismatch(before.rbegin(), before.rend(), editedBefore.rbegin(), editedBefore.rend()).first
            - before.rbegin())
           + (std::mismatch(after.begin(), after.end(), editedAfter.begin(), editedAfter.end()).first
              - after.begin());
}

std::optional<FilledValue> findValueAgain(QStringView text, const FilledValue &value, QStringView edited)
{
    const QStringView content = text.sliced(value.start, value.length);
    const QList<qsizetype> places = placesOfValue(edited, content);
    const auto likeness = [&](qsizetype place) { return sameSurroundings(text, value, edited, place); };
    const auto best = std::ranges::max_element(places, {}, likeness);
    if (best == places.end())
        return std::nullopt;
    // Where a short value such as "3" has become rarer, the one that is left may be another.
    constexpr qsizetype convincing = 8;
    if (places.size() < placesOfValue(text, content).size() && likeness(*best) < convincing)
        return std::nullopt;
    return FilledValue{value.name, *best, value.length};
}

} // namespace

std::optional<Prompts::Values> valuesIn(const QString &source, const QString &text)
{
    Prompts::Values values;
    for (const FilledValue &value : locateValues(source, text).value_or(QList<FilledValue>()))
        values.insert(value.name, text.sliced(value.start, value.length));
    return Prompts::fill(source, values) == text ? std::optional(values) : std::nullopt;
}

std::optional<QString> editedTemplate(const QString &source, const QString &text, const QString &edited)
{
    const std::optional<Prompts::Values> values = valuesIn(source, text);
    if (!values || TemplateFolder::placeholdersIn(edited) != TemplateFolder::placeholdersIn(text))
        return std::nullopt;
    QList<FilledValue> found;
    for (const FilledValue &value : locateValues(source, text).value_or(QList<FilledValue>())) {
        const std::optional<FilledValue> again = findValueAgain(text, value, edited);
        if (!again)
            return std::nullopt;
        found.append(*again);
    }
    std::ranges::sort(found, {}, &FilledValue::start);
    QString changed;
    qsizetype position = 0;
    for (const FilledValue &value : std::as_const(found)) {
        if (value.start < position)
            return std::nullopt;
        changed += edited.sliced(position, value.start - position) + "{{" + value.name + "}}";
        position = value.end();
    }
    changed += edited.sliced(position);
    return Prompts::fill(changed, *values) == edited ? std::optional(changed) : std::nullopt;
}

} // namespace reins
