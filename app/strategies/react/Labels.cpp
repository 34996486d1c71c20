#include "strategies/react/Labels.h"

#include "chat/LenientJson.h"

#include <QRegularExpression>

#include <optional>

namespace reins::react {

QStringView fenceOpenedBy(QStringView line)
{
    line = line.trimmed();
    if (!line.startsWith(u"```") && !line.startsWith(u"~~~"))
        return {};
    const auto *const end = std::ranges::find_if(line, [&line](QChar mark) { return mark != line.first(); });
    const QStringView fence(line.begin(), end);
    return line.sliced(fence.size()).contains(line.first()) ? QStringView() : fence;
}

static qsizetype indentOf(QStringView line)
{
    return std::ranges::find_if_not(line, [](QChar mark) { return mark.isSpace(); }) - line.begin();
}

/// The label that is written at an offset, if any.
static std::optional<LabelledPart> labelAt(QStringView text, qsizetype start)
{
    constexpr qsizetype longestLabel = 48;
    static const QRegularExpression pattern(
        R"(^(?:#+ *|[-*] +)?(?:\d+[.)] *)?([*_]*)(?:\d+[.)] *)?)"
        R"((?:(question)|(thoughts?)|(action[ _]?input)|(action)|(observation)|(final[ _](?:answer|summary))))"
        R"((?: \d+)?([*_]*) *[:\x{ff1a}])",
        QRegularExpression::CaseInsensitiveOption);
    const QRegularExpressionMatch match = pattern.match(text.mid(start, longestLabel).toString());
    if (!match.hasMatch())
        return {};

    static constexpr std::array labels{Label::Question, Label::Thought,     Label::Input,
                                       Label::Action,   Label::Observation, Label::Answer};
    LabelledPart part{.start = start, .valueStart = start + match.capturedEnd()};
    int group = 1;
    for (const Label label : labels) {
        if (match.capturedLength(++group) > 0)
            part.label = label;
    }
    const bool closed = match.capturedLength(group + 1) > 0;
    const QStringView emphasis = text.sliced(start + match.capturedStart(1), match.capturedLength(1));
    if (!closed && text.sliced(part.valueStart).startsWith(emphasis))
        part.valueStart += emphasis.size();
    else if (!closed)
        part.openEmphasis = emphasis;
    return part;
}

static QStringView insideOuterFence(QStringView text)
{
    const qsizetype firstBreak = text.indexOf(u'\n');
    if (firstBreak < 0)
        return {};
    const QStringView inside = text.sliced(firstBreak + 1);
    const QStringView fence = fenceOpenedBy(text.first(firstBreak));
    // The stop sequence may have taken the closing mark, and then those that are left pair off.
    qsizetype marks = 0;
    qsizetype last = 0;
    for (qsizetype at = inside.indexOf(fence); at >= 0; at = inside.indexOf(fence, at + fence.size())) {
        ++marks;
        last = at;
    }
    return marks % 2 == 1 ? inside.first(last).trimmed() : inside;
}

LabelledReply::LabelledReply(QStringView reply)
{
    const QStringView text = withoutReasoning(reply);
    split(text);
    const bool opensWithFence = !fenceOpenedBy(text.left(text.indexOf(u'\n'))).isEmpty();
    if (opensWithFence && (m_parts.size() == 1 || text.endsWith(u"```")))
        split(insideOuterFence(text));
}

void LabelledReply::split(QStringView text)
{
    m_text = text;
    m_parts = {{.end = text.size()}};
    m_fence = {};
    for (qsizetype start = 0; start < text.size();) {
        const qsizetype lineBreak = text.indexOf(u'\n', start);
        const qsizetype end = lineBreak < 0 ? text.size() : lineBreak;
        readLine(start, end);
        start = end + 1;
    }
}

/// In an input or an answer, a line such as `  action: deploy` is content.
bool LabelledReply::startsPart(const LabelledPart &part, QStringView line) const
{
    const Label within = m_parts.last().label;
    if (within != Label::Input && within != Label::Answer)
        return true;
    const auto isCapitalised = [this](const LabelledPart &labelled) {
        const QStringView text = m_text.sliced(labelled.start);
        return std::ranges::find_if(text, [](QChar mark) { return mark.isLetter(); })->isUpper();
    };
    return indentOf(line) <= m_indent && (isCapitalised(part) || !isCapitalised(m_parts.last()));
}

void LabelledReply::readLine(qsizetype start, qsizetype end)
{
    const QStringView line = m_text.sliced(start, end - start);
    if (!m_fence.isEmpty()) {
        if (line.trimmed().endsWith(m_fence))
            m_fence = {};
        return;
    }
    const QStringView upToEnd = m_text.first(end);
    qsizetype rest = start + indentOf(line);
    if (const std::optional<LabelledPart> part = labelAt(upToEnd, rest); part && startsPart(*part, line)) {
        m_indent = indentOf(line);
        add(*part);
        rest = part->valueStart;
    }
    // Until an input or an answer begins, a label may follow on the same line.
    for (qsizetype at = rest + 2; at < end && m_parts.last().label <= Label::Action; ++at) {
        if (m_text[at - 1] != u' ' || !QStringView(u"AF*").contains(m_text[at]))
            continue;
        const std::optional<LabelledPart> part = labelAt(upToEnd, at);
        const bool afterSentence = QStringView(u".!?").contains(m_text[at - 2]);
        if (part
            && (afterSentence || (part->label == Label::Input && m_parts.last().label == Label::Action))) {
            add(*part);
            at = rest = part->valueStart;
        }
    }
    m_fence = fenceOpenedBy(upToEnd.sliced(rest));
}

void LabelledReply::add(const LabelledPart &part)
{
    m_parts.last().end = part.start;
    m_parts.append(part);
    m_parts.last().end = m_text.size();
}

QString LabelledReply::value(const LabelledPart &part, qsizetype end) const
{
    QString value = m_text.sliced(part.valueStart, end - part.valueStart).trimmed().toString();
    value.replace("\r\n", "\n");
    const QStringView firstLine = QStringView(value).left(value.indexOf(u'\n')).trimmed();
    if (const qsizetype length = part.openEmphasis.size();
        length > 0 && firstLine.endsWith(part.openEmphasis))
        value.remove(firstLine.size() - length, length);
    return value;
}

} // namespace reins::react
