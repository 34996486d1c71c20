#include "config/Preferences.h"

#include "options/OptionTable.h"

namespace reins {

RunOptions withPreferencesOf(const RunOptions &source, RunOptions options)
{
    for (const Option &option : optionsThatTravel(Travel::NextRun))
        option.set(options, option.get(source));
    if (options.baseUrl == source.baseUrl)
        options.embeddingModel = source.embeddingModel;
    return options;
}

RunOptions withOnlyEditedHosts(RunOptions after, const RunOptions &before, const RunOptions &saved)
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

RunOptions withEditedPreferences(const RunOptions &after, const RunOptions &before, RunOptions saved)
{
    const RunOptions wanted = withOnlyEditedHosts(after, before, saved);
    for (const Option &option : optionsThatTravel(Travel::NextRun)) {
        if (option.get(after) != option.get(before))
            option.set(saved, option.get(wanted));
    }
    if (saved.baseUrl == after.baseUrl && after.embeddingModel != before.embeddingModel)
        saved.embeddingModel = after.embeddingModel;
    return saved;
}

} // namespace reins
