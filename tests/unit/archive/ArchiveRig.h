#pragma once

#include "archive/Archive.h"
#include "sandbox/Sandbox.h"
#include "support/Await.h"
#include "support/Files.h"
#include "support/MetaScript.h"
#include "support/Plans.h"
#include "support/Says.h"
#include "support/ToolScript.h"
#include "util/Json.h"

#include <QJsonDocument>

/// Fails with the result's error.
#define VERIFY_DONE(result) QVERIFY2((result).has_value(), (result) ? "" : qPrintable((result).error()))

namespace reins::test {

/// An engine that makes several runs, each in a workspace of its own.
struct ArchiveRig : EngineRig
{
    ArchiveRig() { options.approval.deny = {"install_python_package"}; }

    static void addStrategyRows()
    {
        QTest::addColumn<QString>("strategy");
        for (const char *name : {"autogpt", "react", "code", "meta", "graph", "tools"})
            QTest::newRow(name) << name;
    }

    /// Why the strategy's script cannot run here, or nothing.
    static QString obstacleTo(const QString &strategy)
    {
        const Result<> sandbox = strategy == "code" || strategy == "meta" ? Sandbox::probe() : Result<>();
        return sandbox ? QString() : sandbox.error();
    }

    void proposeWrite(const QString &path, const QString &text)
    {
        model.propose("write_to_file", {{"filename", path}, {"text", text}});
    }

    /// Runs what is scripted as a new run, and gives its id.
    QString finishRun()
    {
        run.clear();
        const QJsonObject end = runToEnd();
        if (end["status"] != "finished")
            QTest::qFail(toJsonText(end).constData(), __FILE__, __LINE__);
        options.workspace += "-next";
        return run;
    }

    /// A run that writes a word to note.txt.
    QString writeNote(const QString &strategy, const QString &word)
    {
        options.strategy = strategy;
        const QJsonObject args{{"filename", "note.txt"}, {"text", word + '\n'}};
        const QString argsText = QString::fromUtf8(toJsonText(args));
        if (strategy == "autogpt") {
            if (const QByteArray old = contentOf(file("note.txt")); !old.isEmpty())
                model.propose(
                    "edit_file",
                    {{"filename", "note.txt"}, {"old", QString::fromUtf8(old)}, {"new", word + '\n'}});
            else
                model.propose("write_to_file", args);
            model.finish("Done.");
        } else if (strategy == "react") {
            model.say("Thought: Write it.\nAction: write_to_file\nAction Input: " + argsText);
            model.say("Final Answer: Done.");
        } else if (strategy == "code") {
            model.say("Write one word.");
            model.say("1. Write it.");
            model.say("```python\nprint('" + word + "', file=open('note.txt', 'w'))\n```");
            model.say("{\"passed\": true, \"feedback\": \"Done.\"}");
        } else if (strategy == "meta") {
            // What an earlier run learnt would change the prompt.
            for (const Lessons &entry : await(engine->library()).value_or(QList<Lessons>()))
                await(engine->removeLibraryEntry(entry.id)).value();
            scriptEpisode(model, "echo " + word + " > note.txt");
            model.say(verdictText(true, "Yes."));
        } else if (strategy == "graph") {
            model.say(planOf({nodeOf(1, "write_to_file", argsText.sliced(1).chopped(1))}));
        } else {
            model.respond(streamOfCalls({callOf("w", "write_to_file", args)}));
            model.say("Done.");
        }
        return finishRun();
    }

    /// The text of the export, or the failure.
    QString exported(ExportFormat format, FileChoice files = FileChoice::Used, const QStringList &keys = {})
    {
        const Result<QByteArray> bytes = await(exportRun(*engine, {run, format, files, keys}));
        return bytes ? QString::fromUtf8(*bytes) : bytes.error();
    }

    QJsonObject exportedJson(FileChoice files = FileChoice::Used, const QStringList &keys = {})
    {
        return QJsonDocument::fromJson(exported(ExportFormat::Json, files, keys).toUtf8()).object();
    }

    /// With `options` as the user's own, which then become the run's.
    Result<Imported> import(const QByteArray &json)
    {
        makeFile(folder.filePath("run.json"), json);
        Result<Imported> imported = await(importRun(*engine, folder.filePath("run.json"), options));
        if (imported) {
            run = imported->run.id;
            options = await(engine->options(run)).value();
        }
        return imported;
    }

    Result<Imported> import(const QJsonObject &json) { return import(toJsonText(json)); }

    QList<RunSummary> runs() { return await(engine->runs()).value(); }
};

} // namespace reins::test
