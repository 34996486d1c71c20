#include "config/SentenceFile.h"

#include "util/Tr.h"
#include "util/UserFile.h"

namespace reins {

Result<YAML::Node> loadSentenceFile(const QString &path, const SentenceKeys &keys)
{
    const Result<QString> text = readSettingsFile(path, largestSentenceFile);
    if (!text)
        return failure(text.error());
    try {
        return YAML::Load(quoteTypedText(*text, keys).toStdString());
    } catch (const YAML::Exception &error) {
        return failure(
            Tr::tr("line %1 is not valid YAML (%2). Check its quotes, backslashes and indentation.")
                .arg(QString::number(error.mark.line + 1), QString::fromStdString(error.msg)));
    }
}

Result<QString> sentenceIn(const YAML::Node &node)
{
    if (node.IsNull() || node.IsScalar())
        return node.IsNull() ? QString() : QString::fromStdString(node.Scalar());
    // In a [bracketed] list, a sentence with a colon arrives as a map.
    if (node.IsMap() && node.size() == 1 && node.begin()->first.IsScalar() && node.begin()->second.IsScalar())
        return QString::fromStdString(node.begin()->first.Scalar() + ": " + node.begin()->second.Scalar());
    return failure(Tr::tr("line %1 should be text. Put it in quotes.").arg(node.Mark().line + 1));
}

Result<QStringList> sentencesIn(const YAML::Node &node)
{
    const auto items = node.IsSequence() ? std::vector<YAML::Node>(node.begin(), node.end())
                                         : std::vector<YAML::Node>(1, node);
    QStringList sentences;
    qsizetype total = 0;
    for (const YAML::Node &item : items) {
        const Result<QString> sentence = sentenceIn(item);
        if (!sentence)
            return failure(sentence.error());
        // Aliases could repeat a long sentence without end.
        total += sentence->size();
        if (total > largestSentenceFile)
            return failure(Tr::tr("a list in it is longer than %1 KiB.").arg(largestSentenceFile / 1024));
        if (!sentence->trimmed().isEmpty())
            sentences.append(*sentence);
    }
    return sentences;
}

} // namespace reins
