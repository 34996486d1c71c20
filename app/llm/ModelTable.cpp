#include "llm/ModelTable.h"

#include "chat/Profile.h"
#include "llm/TokenCounter.h"
#include "util/Tr.h"

#include <QDir>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QSaveFile>
#include <QTextStream>

#include <algorithm>

namespace reins {

/// Servers differ in case, and in writing a version as 4.5 or 4-5.
static QString modelKey(const QString &model)
{
    return model.trimmed().toLower().replace('.', '-');
}

static QString withoutVendor(const QString &model)
{
    return modelKey(model).section('/', -1);
}

bool isOpenAiReasoningModel(const QString &model)
{
    static const QRegularExpression family(R"(^(gpt-[5-9]|o\d)(-|$))");
    return family.match(withoutVendor(model)).hasMatch();
}

static QString familyEncoding(const QString &model)
{
    static const QRegularExpression newer("^(chatgpt-4o|gpt-4o|gpt-4-[15])(-|$)");
    static const QRegularExpression older("^gpt-(4|3-?5)(-|$)");
    if (isOpenAiReasoningModel(model) || newer.match(withoutVendor(model)).hasMatch())
        return "o200k_base";
    return older.match(withoutVendor(model)).hasMatch() ? QString("cl100k_base") : QString();
}

static Result<> checkModelField(const QString &field, const QJsonValue &value)
{
    static const QStringList rates{"input", "cached_input", "cache_write", "output"};
    if (field == "context_window" || field == "max_output") {
        if (value.toInt() <= 0)
            return failure(Tr::tr("\"%1\" must be a whole number of tokens, above 0").arg(field));
    } else if (rates.contains(field)) {
        if (value.toDouble(-1) < 0)
            return failure(Tr::tr("\"%1\" must be a number of dollars per million tokens").arg(field));
    } else if (field == "long_prompt") {
        const auto isRate = [&value](const QString &key) {
            return key == "above" || (rates.contains(key) && value[key].toDouble(-1) >= 0);
        };
        if (value["above"].toInt() <= 0 || !value["input"].isDouble() || !value["output"].isDouble()
            || !std::ranges::all_of(value.toObject().keys(), isRate))
            return failure(
                Tr::tr(R"("long_prompt" must be like {"above": 200000, "input": 4, "output": 18})"));
    } else if (field == "pictures") {
        if (!value.isBool())
            return failure(Tr::tr("\"pictures\" must be true or false"));
    } else if (field == "encoding") {
        if (!countsExactly(value.toString()))
            return failure(Tr::tr("\"encoding\" must be cl100k_base or o200k_base"));
    } else if (field != "as_of") {
        return failure(
            Tr::tr(
                "\"%1\" is not one of context_window, max_output, input, cached_input, cache_write, output, "
                "long_prompt, pictures, encoding and as_of")
                .arg(field));
    }
    return {};
}

static Result<> mergeModelEntry(QJsonObject &entry, const QJsonValue &changes)
{
    if (!changes.isObject())
        return failure(Tr::tr("it must be an object, such as {\"context_window\": 32768}"));
    const QJsonObject fields = changes.toObject();
    // These go with the price that is being replaced.
    if (fields.contains("input")) {
        entry.remove("cache_write");
        entry.remove("long_prompt");
    }
    for (auto field = fields.begin(); field != fields.end(); ++field) {
        if (Result<> checked = checkModelField(field.key(), field.value()); !checked)
            return checked;
        entry.insert(field.key(), field.value());
    }
    const bool priced = entry.contains("input") || entry.contains("cached_input") || entry.contains("output");
    if (priced && !(entry.contains("input") && entry.contains("output")))
        return failure(Tr::tr("a price needs both \"input\" and \"output\""));
    return {};
}

Result<ModelTable> ModelTable::load(const QString &dataFolder)
{
    ModelTable table;
    Result<> loaded = table.overlay(":/models.json");
    const QString own = QDir(dataFolder).filePath("models.json");
    if (loaded && !dataFolder.isEmpty() && QFile::exists(own))
        loaded = table.overlay(own);
    if (!loaded)
        return failure(loaded.error());
    return table;
}

Result<> ModelTable::save(const QString &dataFolder, const QJsonObject &entries)
{
    const Result<ModelTable> builtIn = load({});
    if (!builtIn)
        return failure(builtIn.error());
    QJsonObject own;
    QSet<QString> keys;
    for (auto model = entries.begin(); model != entries.end(); ++model) {
        const QString key = modelKey(model.key());
        if (keys.contains(key))
            return failure(Tr::tr("%1 is listed twice.").arg(model.key()));
        keys.insert(key);
        QJsonObject merged = builtIn->m_entries.value(key);
        QJsonObject changes = model.value().toObject();
        for (const QString &field : changes.keys()) {
            if (changes.value(field) == merged.value(field))
                changes.remove(field);
        }
        if (const Result<> checked = mergeModelEntry(merged, changes); !checked)
            return failure(Tr::tr("For the model %1, %2.").arg(model.key(), checked.error()));
        if (!changes.isEmpty())
            own.insert(model.key(), changes);
    }
    QSaveFile file(QDir(dataFolder).filePath("models.json"));
    if (!file.open(QIODevice::WriteOnly) || file.write(QJsonDocument(own).toJson()) < 0 || !file.commit())
        return failure(Tr::tr("Cannot write %1: %2").arg(file.fileName(), file.errorString()));
    return {};
}

QJsonObject ModelTable::entries() const
{
    QJsonObject entries;
    for (auto entry = m_entries.begin(); entry != m_entries.end(); ++entry)
        entries.insert(m_names.value(entry.key()), entry.value());
    return entries;
}

Result<> ModelTable::overlay(const QString &path)
{
    const auto broken = [&path](const QString &cause) {
        return failure(Tr::tr("Cannot use %1: %2. Correct the file or remove it.").arg(path, cause));
    };
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return broken(file.errorString());
    const QByteArray text = QTextStream(&file).readAll().toUtf8();
    if (text.trimmed().isEmpty())
        return {};

    QJsonParseError error;
    const QJsonDocument document = QJsonDocument::fromJson(text, &error);
    if (document.isNull()) {
        const QString line = QString::number(text.left(error.offset).count('\n') + 1);
        return broken(Tr::tr("it is not JSON (%1 on line %2)").arg(error.errorString(), line));
    }
    if (!document.isObject())
        return broken(Tr::tr("it must be an object whose keys are the names of models"));
    const QJsonObject models = document.object();
    for (auto model = models.begin(); model != models.end(); ++model) {
        if (const Result<> merged = mergeModelEntry(m_entries[modelKey(model.key())], model.value()); !merged)
            return broken(Tr::tr("for the model %1, %2").arg(model.key(), merged.error()));
        if (!m_names.contains(modelKey(model.key())))
            m_names.insert(modelKey(model.key()), model.key());
    }
    return {};
}

QString ModelTable::keyFor(const QString &model) const
{
    static const QRegularExpression snapshot(R"([-@](20\d\d-?\d\d-?\d\d|(0\d|1[0-2])[0-3]\d|latest)$)");
    for (QString key : {modelKey(model), withoutVendor(withoutRouting(model))}) {
        if (m_entries.contains(key) || m_entries.contains(key.remove(snapshot)))
            return key;
    }
    return {};
}

static Price ratesIn(const QJsonValue &fields)
{
    const double input = fields["input"].toDouble();
    return {.input = input,
            .cachedInput = fields["cached_input"].toDouble(input),
            .output = fields["output"].toDouble(),
            .cacheWrite = fields["cache_write"].isDouble() ? std::optional(fields["cache_write"].toDouble())
                                                           : std::nullopt};
}

ModelInfo ModelTable::find(const QString &model, const Endpoint &endpoint) const
{
    const QJsonObject entry = m_entries.value(keyFor(model));
    ModelInfo info{.name = model,
                   .contextWindow = entry["context_window"].toInt(),
                   .maxOutput = entry["max_output"].toInt(),
                   .encoding = entry["encoding"].toString(familyEncoding(model)),
                   .takesPictures = entry["pictures"].toBool(true),
                   .windowIsGuessed = !entry.contains("context_window")};
    if (info.windowIsGuessed)
        info.contextWindow = profileOf(endpoint).isHosted() ? hostedContextWindow : defaultContextWindow;
    if (!entry.contains("input"))
        return info;
    info.price = ratesIn(entry);
    if (const QJsonValue longPrompt = entry["long_prompt"]; longPrompt.isObject()) {
        const Price rates = ratesIn(longPrompt);
        info.price->longPrompt = {longPrompt["above"].toInt(), rates.input, rates.cachedInput, rates.output,
                                  rates.cacheWrite};
    }
    return info;
}

QString ModelTable::suggest(const QStringList &models) const
{
    // The cheapest, with an agent's usual mix of tokens, under its plainest name. Then the server's first.
    static const QRegularExpression tooWeak(R"(\b(nano|lite)\b)");
    const auto order = [this](const QString &model) {
        const std::optional<Price> price = find(model).price;
        return price ? std::tuple(model.contains(tooWeak), (4 * price->input) + price->output, model.size())
                     : std::tuple(true, std::numeric_limits<double>::max(), qsizetype{0});
    };
    return models.isEmpty() ? QString() : *std::ranges::min_element(models, {}, order);
}

bool isChatModel(const QString &model)
{
    static const QRegularExpression otherKind(
        R"(embed|rerank|moderation|whisper|transcribe|dall-e|deep-research|computer-use)"
        R"(|\b(tts|audio|realtime|image|imagen|sora|veo|bge|minilm)\b|^(babbage|davinci)-)"
        R"(|^gpt-3-5-turbo-instruct)");
    return !otherKind.match(withoutVendor(model)).hasMatch();
}

} // namespace reins
