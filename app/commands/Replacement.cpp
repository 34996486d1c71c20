#include "commands/Replacement.h"

#include "util/TextPage.h"

#include <QMap>
#include <QRegularExpression>
#include <QSet>

namespace reins {

namespace {

bool isAnyQuote(QChar character)
{
    return QStringView(u"'\"\u2018\u2019\u201c\u201d").contains(character);
}

/// A text with every quote alike, and each run of white space as one space or, if it ends a line, one \n.
struct LooseText
{
    explicit LooseText(QStringView source)
    {
        for (qsizetype i = 0; i < source.size(); ++i) {
            const QChar character = source[i];
            if (!character.isSpace() || i == 0 || !source[i - 1].isSpace()) {
                origins.append(static_cast<int>(i));
                text += character.isSpace() ? QChar(u' ') : character;
            }
            if (character == u'\n' || isAnyQuote(character))
                text.back() = character == u'\n' ? u'\n' : u'"';
        }
        origins.append(static_cast<int>(source.size()));
    }

    QString text;
    /// Where each character, and the end, is in the source.
    QList<int> origins;
};

QString indentOf(const QString &line)
{
    return line.first(std::ranges::find_if_not(line, [](QChar c) { return c.isSpace(); }) - line.begin());
}

QStringList filledLines(const QString &text)
{
    QStringList lines = text.split(u'\n');
    lines.removeIf([](const QString &line) { return line.trimmed().isEmpty(); });
    return lines;
}

qsizetype lineStartAt(const QString &text, qsizetype position)
{
    return position == 0 ? 0 : text.lastIndexOf(u'\n', position - 1) + 1;
}

qsizetype lineNumberAt(const QString &text, qsizetype position)
{
    return QStringView(text).first(position).count(u'\n') + 1;
}

/// Rewrites a model's lines in the form that the file has, going by how its old lines differ from the file's.
class FileStyle
{
public:
    /// The lines correspond. The first has no indentation of its own if the match begins inside a line.
    FileStyle(const QStringList &written, const QStringList &stored, bool beginsLine)
    {
        for (qsizetype i = 0; i < written.size(); ++i) {
            m_lines.append({written.at(i).trimmed(), stored.value(i).trimmed()});
            m_unchanged.insert(written.at(i), stored.value(i));
            if (i > 0 || beginsLine)
                m_indents.insert(indentOf(written.at(i)), indentOf(stored.value(i)));
        }
        // A model often leaves out the indentation of its first line alone.
        if (beginsLine)
            m_first = {written.first(), stored.first()};
    }

    [[nodiscard]] QString applyTo(const QString &text) const
    {
        QStringList lines = text.split(u'\n');
        for (qsizetype i = 0; i < lines.size(); ++i) {
            QString &line = lines[i];
            const QString indent = indentOf(line);
            if (i == 0 && m_first && m_first->first == line)
                line = m_first->second;
            else if (i == 0 && m_first && indentOf(m_first->first) == indent && indent != line)
                line = indentOf(m_first->second) + withStoredEnds(line.trimmed());
            else if (m_unchanged.contains(line))
                line = m_unchanged.value(line);
            else if (indent != line)
                line = (i > 0 || m_first ? storedIndent(indent) : QString()) + withStoredEnds(line.trimmed());
        }
        return lines.join(u'\n');
    }

private:
    /// What one level of indentation is, as the model and as the file write it.
    [[nodiscard]] std::pair<QString, QString> level() const
    {
        constexpr int usualSpaces = 4;
        const QString written = m_indents.lastKey();
        const QString stored = m_indents.last();
        if (m_indents.size() > 1 && m_indents.first().size() < stored.size()) {
            const qsizetype writtenWidth = written.size() - m_indents.firstKey().size();
            const qsizetype storedWidth = stored.size() - m_indents.first().size();
            const qsizetype levels = written.endsWith(u'\t') || stored.endsWith(u'\t')
                                         ? std::gcd(writtenWidth, storedWidth)
                                         : std::max<qsizetype>(1, std::gcd(writtenWidth, storedWidth) / 2);
            return {written.right(writtenWidth / levels), stored.right(storedWidth / levels)};
        }
        if (stored.endsWith(u'\t') && !written.endsWith(u'\t')) {
            const qsizetype spaces = written.size() / stored.size();
            return {QString(spaces > 1 ? spaces : usualSpaces, u' '), "\t"};
        }
        if (written.endsWith(u'\t') && !stored.endsWith(u'\t'))
            return {"\t", QString(std::max<qsizetype>(1, stored.size() / written.size()), u' ')};
        return {" ", " "};
    }

    [[nodiscard]] QString storedIndent(const QString &indent) const
    {
        if (m_indents.isEmpty() || m_indents.contains(indent))
            return m_indents.value(indent, indent);
        const auto [written, stored] = level();
        const auto deeper = m_indents.upperBound(indent);
        if (deeper == m_indents.cbegin()) {
            const qsizetype levels =
                (deeper.key().size() - indent.size()) / std::max<qsizetype>(1, written.size());
            return deeper->first(std::max<qsizetype>(0, deeper->size() - (levels * stored.size())));
        }
        const auto nearest = std::prev(deeper);
        return *nearest + indent.mid(nearest.key().size()).replace(written, stored);
    }

    /// Where a line begins and ends as an old one does, those parts stay as the file has them.
    [[nodiscard]] QString withStoredEnds(const QString &line) const
    {
        // An edit of very many lines would take too long.
        constexpr qsizetype mostCompared = 200;
        QString best = line;
        qsizetype mostShared = line.size() / 3;
        for (const auto &[written, stored] : m_lines.mid(0, mostCompared)) {
            const qsizetype head = std::ranges::mismatch(line, written).in1 - line.begin();
            const qsizetype tail =
                std::mismatch(line.rbegin(), line.rend() - head, written.rbegin(), written.rend() - head)
                    .first
                - line.rbegin();
            const QString middle = line.sliced(head, line.size() - head - tail);
            // New quotes would not pair with the file's.
            const bool changesQuotes =
                std::ranges::any_of(middle, isAnyQuote)
                || std::ranges::any_of(written.sliced(head, written.size() - head - tail), isAnyQuote);
            if (head + tail <= mostShared || changesQuotes)
                continue;
            mostShared = head + tail;
            const QList<int> origins = LooseText(stored).origins;
            const qsizetype looseHead = LooseText(written.first(head)).text.size();
            const qsizetype looseTail = LooseText(written.last(tail)).text.size();
            best = stored.first(origins.value(looseHead)) + middle
                   + stored.sliced(origins.value(origins.size() - 1 - looseTail));
        }
        return best;
    }

    QList<std::pair<QString, QString>> m_lines;
    QHash<QString, QString> m_unchanged;
    QMap<QString, QString> m_indents;
    std::optional<std::pair<QString, QString>> m_first;
};

/// Without so many of its first and last line breaks, and the blank space outside them.
QString withoutOuterLines(QString text, qsizetype before, qsizetype after)
{
    for (; before > 0 && indentOf(text).contains(u'\n'); --before)
        text = text.sliced(text.indexOf(u'\n') + 1);
    for (; after > 0 && text.contains(u'\n') && text.section(u'\n', -1).trimmed().isEmpty(); --after)
        text.truncate(text.lastIndexOf(u'\n'));
    return text;
}

Replacement looseReplacement(const QString &text, qsizetype start, qsizetype end, const QString &old,
                             const QString &replacement)
{
    const qsizetype lineStart = lineStartAt(text, start);
    const bool beginsLine = text.sliced(lineStart, start - lineStart).trimmed().isEmpty();
    start = beginsLine ? lineStart : start;
    const qsizetype linesBefore = indentOf(old).count(u'\n');
    const qsizetype linesAfter = old.count(u'\n') - linesBefore - old.trimmed().count(u'\n');
    const FileStyle style(filledLines(old), filledLines(text.sliced(start, end - start)), beginsLine);
    // Lines that are removed take their line end with them.
    if (replacement.isEmpty() && linesAfter > 0 && beginsLine
        && text.sliced(end).section(u'\n', 0, 0).trimmed().isEmpty())
        end = text.indexOf(u'\n', end) < 0 ? text.size() : text.indexOf(u'\n', end) + 1;
    return {start, end - start, style.applyTo(withoutOuterLines(replacement, linesBefore, linesAfter))};
}

/// Up to five that `fits` accepts. They may overlap.
QList<qsizetype> placesOf(const QString &part, const QString &text,
                          const std::function<bool(qsizetype)> &fits = {})
{
    constexpr qsizetype mostNamed = 5;
    const QStringMatcher matcher(part);
    QList<qsizetype> places;
    for (qsizetype at = matcher.indexIn(text); at >= 0 && places.size() < mostNamed;
         at = matcher.indexIn(text, at + 1)) {
        if (!fits || fits(at))
            places.append(at);
    }
    return places;
}

/// Whether a loose match may end where the text goes on with `outside`, if the old text ends with `last` and
/// had this white space beyond it. Without the test, "= 1" and a line end would be found in "= 10".
bool isBoundary(QChar last, QStringView space, QChar outside)
{
    const auto isWord = [](QChar character) { return character.isLetterOrNumber() || character == u'_'; };
    if (space.contains(u'\n'))
        return outside == u'\n';
    return space.isEmpty() ? !isWord(last) || !isWord(outside) : outside.isSpace();
}

QString ambiguity(const QString &text, const QList<qsizetype> &places, const QString &fileName)
{
    QStringList numbers;
    for (const qsizetype place : places)
        numbers.append(QString::number(lineNumberAt(text, place)));
    numbers.removeDuplicates();
    return QString("The old text occurs more than once in %1 (line %2). Include enough of the text around it "
                   "to make it unique.")
        .arg(fileName, numbers.join(", "));
}

QSet<QString> wordsOf(const QString &text)
{
    static const QRegularExpression between(R"(\W+)", QRegularExpression::UseUnicodePropertiesOption);
    const QStringList words = text.toLower().split(between, Qt::SkipEmptyParts);
    return {words.begin(), words.end()};
}

/// Around the line that shares the most with the old text, where a rare word counts for more than a common.
QString nearestLines(const QString &text, const QString &old)
{
    const QSet<QString> wanted = wordsOf(old);
    QHash<QString, int> linesWith;
    QList<std::pair<qsizetype, QSet<QString>>> candidates;
    for (const QStringView line : QStringView(text).tokenize(u'\n')) {
        const QSet<QString> shared = wordsOf(line.toString()).intersect(wanted);
        for (const QString &word : shared)
            ++linesWith[word];
        if (!shared.isEmpty())
            candidates.append({line.data() - text.data(), shared});
    }
    const auto score = [&linesWith](const auto &candidate) {
        QList<double> weights;
        for (const QString &word : candidate.second)
            weights.append(1.0 / linesWith.value(word));
        // A set's order differs from run to run, and would decide ties by rounding.
        std::ranges::sort(weights);
        return std::accumulate(weights.begin(), weights.end(), 0.0);
    };
    const auto best = std::ranges::max_element(candidates, {}, score);
    return best == candidates.end() ? QString() : linesAround(text, best->first, 0);
}

} // namespace

Result<Replacement> findReplacement(const QString &text, const QString &old, const QString &replacement,
                                    const QString &fileName)
{
    QList<qsizetype> places = placesOf(old, text);
    if (places.size() == 1)
        return Replacement{places.first(), old.size(), replacement};
    if (const QString wanted = LooseText(old.trimmed()).text; places.isEmpty() && !wanted.isEmpty()) {
        const LooseText loose(text);
        const QString before = indentOf(old);
        const QString after = old.sliced(before.size() + old.trimmed().size());
        const QString framed = u'\n' + loose.text + u'\n';
        places = placesOf(wanted, loose.text, [&](qsizetype at) {
            // The first line may be indented.
            const QChar left = at == 1 && framed.at(at).isSpace() ? u'\n' : framed.at(at);
            return isBoundary(wanted.front(), before, left)
                   && isBoundary(wanted.back(), after, framed.at(at + wanted.size() + 1));
        });
        if (places.size() == 1) {
            return looseReplacement(text, loose.origins.at(places.first()),
                                    loose.origins.at(places.first() + wanted.size()), old, replacement);
        }
        for (qsizetype &place : places)
            place = loose.origins.at(place);
    }
    if (!places.isEmpty())
        return failure(ambiguity(text, places, fileName));
    const QString nearest = nearestLines(text, old);
    return failure(QString("The old text was not found in %1, so nothing was changed. ").arg(fileName)
                   + (nearest.isEmpty() ? "Read the file, and copy the text from it."
                                        : "Copy it from the file. The nearest is in " + nearest));
}

QString linesAround(const QString &text, qsizetype start, qsizetype length)
{
    constexpr qsizetype beside = 2;
    constexpr qsizetype mostLines = 16;
    constexpr qsizetype longestLine = 300;
    const QStringView stretch = QStringView(text).sliced(start, length);
    const qsizetype line = lineNumberAt(text, start);
    const qsizetype first = std::max<qsizetype>(1, line - beside);
    const qsizetype last = std::min(
        first + mostLines - 1, line + stretch.chopped(stretch.endsWith(u'\n') ? 1 : 0).count(u'\n') + beside);

    QStringList lines;
    qsizetype number = 0;
    for (const QStringView one : QStringView(text).chopped(text.endsWith(u'\n') ? 1 : 0).tokenize(u'\n')) {
        if (++number > last)
            break;
        if (number < first)
            continue;
        const qsizetype column =
            number == line && one.size() > longestLine ? start - lineStartAt(text, start) : 0;
        const qsizetype from = std::max<qsizetype>(0, column - (longestLine / 3));
        lines.append(excerptOf(one, from, longestLine));
    }
    return QString("lines %1 to %2:\n").arg(first).arg(first + lines.size() - 1) + lines.join(u'\n');
}

} // namespace reins
