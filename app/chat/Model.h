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

/// What a server tells of itself.
struct ServerFacts
{
    /// The profile whose way of telling it answered to; empty if it told nothing.
    QString profile;
    /// Context windows by the model's name, or under an empty name for whatever model is asked for.
    QHash<QString, int> windows;
    /// See ServerTraits.
    bool dropsTools = false;

    /// 0 when it did not say.
    [[nodiscard]] int windowOf(const QString &model) const;
};

/// Dollars per million tokens.
struct Price
{
    double input = 0;
    double cachedInput = 0;
    double output = 0;

    [[nodiscard]] double costOf(const Usage &usage) const;
    bool operator==(const Price &) const = default;
    [[nodiscard]] QJsonObject toJson() const;
    static Price fromJson(const QJsonObject &json);
};

inline constexpr int defaultContextWindow = 8192;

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

    bool operator==(const ModelInfo &) const = default;
};

} // namespace reins
