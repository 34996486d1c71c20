#pragma once

#include "chat/Chat.h"

#include <QHash>

namespace reins {

/// A GGUF file, and the window to serve it with; 0 for the usual one.
struct LocalModel
{
    QString file;
    int contextWindow = 0;

    bool operator==(const LocalModel &) const = default;
};

/// Where a model is served. The key is never stored.
struct Endpoint
{
    QString baseUrl;
    QString key;
    /// The name of a Profile; empty to recognise one from the URL.
    QString profile;
    /// When it names a file, the engine starts a server and uses that one's address and key.
    LocalModel local;
};

/// What a server's way of working means for its prompts.
struct ServerTraits
{
    /// It is of a kind on which people run small models, where help is worth some extra calls.
    bool servesSmallModels = false;
    /// Its chat template leaves out the tools, or earlier calls of them.
    bool dropsTools = false;

    bool operator==(const ServerTraits &) const = default;
};

/// Dollars per million tokens.
struct Price
{
    /// A prompt of more than `above` tokens pays these rates, for all of its tokens and its reply.
    struct LongPrompt
    {
        qint64 above = 0;
        double input = 0;
        double cachedInput = 0;
        double output = 0;
        std::optional<double> cacheWrite;

        bool operator==(const LongPrompt &) const = default;
    };

    double input = 0;
    double cachedInput = 0;
    double output = 0;
    /// Nothing where it is that of the input.
    std::optional<double> cacheWrite;
    std::optional<LongPrompt> longPrompt;

    [[nodiscard]] double costOf(const Usage &usage) const;
    bool operator==(const Price &) const = default;
    /// Only the first three, which is all that a user's own price has.
    [[nodiscard]] QJsonObject toJson() const;
    static Price fromJson(const QJsonObject &json);
};

/// What a server tells of a model. What it does not tell is 0 or nothing.
struct ModelFacts
{
    int contextWindow = 0;
    int maxOutput = 0;
    std::optional<Price> price;
    std::optional<bool> takesPictures;
};

/// What a server tells of itself.
struct ServerFacts
{
    /// The profile whose way of telling it answered to; empty if it told nothing.
    QString profile;
    /// By the model's name, or under an empty name for whatever model is asked for.
    QHash<QString, ModelFacts> models;
    /// See ServerTraits.
    bool dropsTools = false;

    [[nodiscard]] ModelFacts of(const QString &model) const;
};

inline constexpr int defaultContextWindow = 8192;
/// For a hosted provider's model that nothing is known of. Nearly all of those have at least this.
inline constexpr int hostedContextWindow = 128'000;

/// Without what only tells OpenRouter which provider to choose, such as ":nitro".
QString withoutRouting(const QString &model);

struct ModelInfo
{
    QString name;
    int contextWindow = defaultContextWindow;
    /// The longest reply, or 0 when unknown.
    int maxOutput = 0;
    std::optional<Price> price;
    /// "cl100k_base" or "o200k_base"; empty when tokens can only be estimated.
    QString encoding;
    /// The server counts this many tokens for each one that we estimate.
    double tokenScale = 1;
    ServerTraits server;
    /// True unless it is known not to.
    bool takesPictures = true;
    /// Nobody has told the window.
    bool windowIsGuessed = false;
    /// The user has set the price, so it counts even where the server names a cost.
    bool hasOwnPrice = false;

    /// What the server has told replaces what is here.
    void take(const ModelFacts &told);

    bool operator==(const ModelInfo &) const = default;
};

} // namespace reins
