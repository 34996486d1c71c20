#pragma once

#include "CliProcess.h"
#include "support/Files.h"
#include "support/ScriptedModel.h"

#include <QTemporaryDir>

#include <memory>

namespace reins::test {

/// A scripted model, and a home, data folder, workspace and agent file for reins-cli to use with it.
struct CliBench
{
    CliBench()
    {
        makeFile(path("agent.yaml"), "ai_name: Scout\nai_role: a clerk\nai_goals:\n- Keep notes\n");
    }

    [[nodiscard]] QString path(const QString &name) const { return folder.filePath(name); }

    [[nodiscard]] std::unique_ptr<CliProcess> cli(const QStringList &arguments) const
    {
        return std::make_unique<CliProcess>(arguments + QStringList{"--data-dir", path("data")}, variables,
                                            launcher);
    }

    [[nodiscard]] std::unique_ptr<CliProcess> run(const QStringList &more = {}) const
    {
        return cli(QStringList{"run", "--json", "--base-url", model.baseUrl(), "--model", "scripted",
                               "--agent", path("agent.yaml"), "--workspace", path("work")}
                   + more);
    }

    [[nodiscard]] std::unique_ptr<CliProcess> resume(const QString &run, const QStringList &more = {}) const
    {
        return cli(QStringList{"resume", run, "--json"} + more);
    }

    void proposeWrite(const QString &file)
    {
        model.propose("write_to_file", {{"filename", file}, {"text", "tea\n"}});
    }

    [[nodiscard]] QString lastPrompt() const
    {
        return promptOf(model.requests().value(model.requests().size() - 1));
    }

    QTemporaryDir folder;
    ScriptedModel model;
    QStringList launcher;
    QHash<QString, QString> variables{
        {"HOME", path("home")}, {"TMPDIR", folder.path()}, {"OPENAI_BASE_URL", model.baseUrl()}};
};

} // namespace reins::test
