#pragma once

#include <QList>
#include <QStringView>

namespace reins::react {

/// None is for the text before the first label.
enum class Label : quint8 { None, Question, Thought, Action, Input, Observation, Answer };

/// A label and the text up to the next one, as offsets into the reply.
struct LabelledPart
{
    Label label = Label::None;
    qsizetype start = 0;
    qsizetype valueStart = 0;
    qsizetype end = 0;
    /// Emphasis that opened before the label and goes on into the value, as in `**Action: search**`.
    QStringView openEmphasis;
};

/// A reply cut up at its labels, in linear time. It refers to the text that it was made from.
class LabelledReply
{
public:
    /// Leading reasoning and a fence around the whole reply are set aside.
    explicit LabelledReply(QStringView reply);

    /// The first has no label.
    [[nodiscard]] const QList<LabelledPart> &parts() const { return m_parts; }
    /// The text after a part's label, up to the given offset, without the space around it.
    [[nodiscard]] QString value(const LabelledPart &part, qsizetype end) const;
    [[nodiscard]] QString value(const LabelledPart &part) const { return value(part, part.end); }
    [[nodiscard]] QStringView text() const { return m_text; }
    [[nodiscard]] bool endsInsideFence() const { return !m_fence.isEmpty(); }

private:
    void split(QStringView text);
    void readLine(qsizetype start, qsizetype end);
    [[nodiscard]] bool startsPart(const LabelledPart &part, QStringView line) const;
    void add(const LabelledPart &part);

    QStringView m_text;
    QList<LabelledPart> m_parts;
    /// The mark of the fence that is open.
    QStringView m_fence;
    qsizetype m_indent = 0;
};

/// The backticks or tildes with which a line opens a fenced block, or nothing.
QStringView fenceOpenedBy(QStringView line);

} // namespace reins::react
