#include "strategies/graph/References.h"

#include "util/Json.h"

#include <QRegularExpression>

namespace reins::graph {

namespace {

constexpr QLatin1StringView selectorPattern(R"re(\[(?:(\d{1,9})|"([^"]{0,200})"|'([^']{0,200})')\])re");

Result<QList<Reference>> referencesInText(const QString &text)
{
    // The first alternative is a whole reference, and the second the start of a misspelt one.
    static const QRegularExpression pattern(R"(__&(?:(\d{1,9})\.([\w-]{1,64}?)((?:)" + selectorPattern
                                                + R"(){0,16})__|\s?\d))",
                                            QRegularExpression::UseUnicodePropertiesOption);
    QList<Reference> references;
    for (const QRegularExpressionMatch &match : pattern.globalMatch(text)) {
        if (!match.hasCaptured(1)) {
            return failure(
                QString(R"(%1 is not a reference. Write __&ID.FIELD__, or __&ID.FIELD[0]["key"]__.)")
                    .arg(text.mid(match.capturedStart(), 30).section(' ', 0, 0)));
        }
        references.append({match.captured(), match.capturedStart(), match.captured(1).toInt(),
                           match.captured(2), match.captured(3)});
    }
    return references;
}

Result<QJsonValue> valueOf(const Reference &reference, const NodeData &data)
{
    static const QRegularExpression selector(selectorPattern);
    QJsonValue value = data.value(reference.node).value(reference.field);
    if (value.isUndefined())
        return failure(QString("%1 has no value: the node did not generate it.").arg(reference.spelling));
    for (const QRegularExpressionMatch &match : selector.globalMatch(reference.path)) {
        const QJsonValue outer = value;
        value = match.hasCaptured(1) ? outer[match.captured(1).toInt()]
                                     : outer[match.captured(2) + match.captured(3)];
        if (value.isUndefined()) {
            return failure(QString("%1 has no value: there is no %2 in %3")
                               .arg(reference.spelling, match.captured(),
                                    QString::fromUtf8(toJsonText(outer)).left(200)));
        }
    }
    return value;
}

/// Keeps the first problem, and fills in nothing after it.
struct Filler
{
    QJsonValue filled(const QJsonValue &value)
    {
        if (value.isString())
            return filledText(value.toString());
        if (value.isArray()) {
            QJsonArray items;
            for (const QJsonValue item : value.toArray())
                items.append(filled(item));
            return items;
        }
        if (!value.isObject())
            return value;
        QJsonObject members = value.toObject();
        for (QJsonValueRef member : members)
            member = filled(member);
        return members;
    }

    QJsonValue filledText(const QString &text)
    {
        QString result;
        qsizetype copied = 0;
        for (const Reference &reference : referencesInText(text).value_or(QList<Reference>())) {
            if (!problem.isEmpty())
                break;
            const Result<QJsonValue> value = valueOf(reference, data);
            const QString shown = value ? toDisplayText(*value) : QString();
            room -= shown.size();
            if (!value)
                problem = value.error();
            else if (room < 0)
                problem = QString("The arguments would take more than %1 characters.").arg(mostFilledIn);
            else if (reference.spelling == text)
                return *value;
            result += text.sliced(copied, reference.position - copied) + shown;
            copied = reference.position + reference.spelling.size();
        }
        return QString(result + text.sliced(copied));
    }

    const NodeData &data;
    qsizetype room = mostFilledIn;
    QString problem;
};

} // namespace

Result<QList<Reference>> referencesIn(const QJsonValue &value)
{
    if (value.isString())
        return referencesInText(value.toString());
    QJsonArray parts = value.toArray();
    for (const QJsonValue member : value.toObject())
        parts.append(member);
    QList<Reference> references;
    for (const QJsonValue part : std::as_const(parts)) {
        Result<QList<Reference>> found = referencesIn(part);
        if (!found)
            return found;
        references += *found;
    }
    return references;
}

std::optional<Reference> wholeReference(const QJsonValue &value)
{
    const QString text = value.toString();
    const QList<Reference> references = referencesInText(text).value_or(QList<Reference>());
    if (references.size() == 1 && references.first().spelling == text)
        return references.first();
    return std::nullopt;
}

Result<QJsonObject> fillIn(const QJsonObject &args, const NodeData &data)
{
    Filler filler{.data = data};
    const QJsonValue filled = filler.filled(args);
    if (!filler.problem.isEmpty())
        return failure(filler.problem);
    return filled.toObject();
}

} // namespace reins::graph
