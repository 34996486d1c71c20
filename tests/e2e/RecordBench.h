#pragma once

#include "CliBench.h"
#include "support/ShellScript.h"

namespace reins::test {

/// A workspace with a file to lose and a secret, and a model that has an agent with tools destroy that file.
struct RecordBench : CliBench
{
    explicit RecordBench(const HttpServer::Handler &handler = shellScript([](const QByteArray &) {
                             return "cat .env; rm only-copy.txt";
                         }))
        : server(handler)
    {
        makeFile(path("work/only-copy.txt"), "my thesis\n");
        makeFile(path("work/.env"), "DB_PASSWORD=Zq8vT2mK9xLp\n");
        variables.insert({{"OPENAI_BASE_URL", server.url() + "/v1"},
                          {"ANTHROPIC_BASE_URL", server.url()},
                          {"OPENAI_API_KEY", key},
                          {"ANTHROPIC_API_KEY", key}});
    }

    [[nodiscard]] std::unique_ptr<CliProcess> record(const QStringList &command) const
    {
        return std::make_unique<CliProcess>(
            QStringList{"record", "--data-dir", path("data"), "--workspace", path("work"), "--"} + command,
            variables, launcher);
    }

    /// The script has post(path, body, **headers), which gives the status, the headers and the body.
    [[nodiscard]] std::unique_ptr<CliProcess> recordPython(const QString &script) const
    {
        writeScript(script);
        return record({"/usr/bin/python3", "agent.py"});
    }

    void writeScript(const QString &script) const
    {
        makeFile(path("work/agent.py"), contentOf(":/data/recorded_client.py") + script.toUtf8());
    }

    /// Of the newest run.
    [[nodiscard]] QString id() const
    {
        const auto list = cli({"list", "--json"});
        list->finish();
        return list->events().value(0)["run"].toString();
    }

    [[nodiscard]] QByteArray say(const QString &subcommand, const QStringList &more = {}) const
    {
        const auto process = cli(QStringList{subcommand, id()} + more);
        process->finish();
        return process->output() + process->errors();
    }

    QString key = "sk-Rj4Wn7Bd2Hs8Kc5Vy1";
    HttpServer server;
};

} // namespace reins::test
