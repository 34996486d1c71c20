#pragma once

#include "core/RunOptions.h"

namespace reins {

/// The options, with the way to search, remember and speak taken from the source. Those serve the next run
/// too, whereas a raised limit or an approval belongs to its own.
inline RunOptions withPreferencesOf(const RunOptions &source, RunOptions options)
{
    options.web = source.web;
    options.approval.allowHosts = source.approval.allowHosts;
    options.approval.denyHosts = source.approval.denyHosts;
    options.historyCap = source.historyCap;
    options.sandbox.python = source.sandbox.python;
    options.speak = source.speak;
    if (options.baseUrl == source.baseUrl)
        options.embeddingModel = source.embeddingModel;
    return options;
}

/// The options to save after a form has turned `before` into `after`. Of the hosts, only what was typed or
/// removed there counts, since a run may have been allowed others for itself alone.
inline RunOptions withOnlyEditedHosts(RunOptions after, const RunOptions &before, const RunOptions &saved)
{
    for (const auto list : {&ApprovalRules::allowHosts, &ApprovalRules::denyHosts}) {
        const QStringList &old = before.approval.*list;
        const QStringList &now = after.approval.*list;
        QStringList hosts = saved.approval.*list;
        hosts.removeIf([&](const QString &host) { return old.contains(host) && !now.contains(host); });
        for (const QString &host : now) {
            if (!old.contains(host) && !hosts.contains(host))
                hosts.append(host);
        }
        after.approval.*list = hosts;
    }
    return after;
}

/// The saved options, with only those preferences that a run's form has changed from `before` to `after`.
inline RunOptions withEditedPreferences(const RunOptions &after, const RunOptions &before, RunOptions saved)
{
    const auto take = [](auto &kept, const auto &old, const auto &now) {
        if (now != old)
            kept = now;
    };
    const ApprovalRules hosts = withOnlyEditedHosts(after, before, saved).approval;
    saved.approval.allowHosts = hosts.allowHosts;
    saved.approval.denyHosts = hosts.denyHosts;
    take(saved.web.search, before.web.search, after.web.search);
    take(saved.web.searxngUrl, before.web.searxngUrl, after.web.searxngUrl);
    take(saved.web.renderPages, before.web.renderPages, after.web.renderPages);
    take(saved.historyCap, before.historyCap, after.historyCap);
    take(saved.sandbox.python, before.sandbox.python, after.sandbox.python);
    take(saved.speak, before.speak, after.speak);
    if (saved.baseUrl == after.baseUrl)
        take(saved.embeddingModel, before.embeddingModel, after.embeddingModel);
    return saved;
}

} // namespace reins
