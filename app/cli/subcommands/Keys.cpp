#include "config/Keys.h"
#include "chat/Profile.h"
#include "cli/LineReader.h"
#include "cli/StopSignals.h"
#include "cli/Subcommand.h"
#include "cli/Terminal.h"
#include "config/Keychain.h"
#include "config/RunArguments.h"
#include "config/Settings.h"
#include "engine/Engine.h"
#include "util/OrderedJson.h"
#include "util/Tr.h"

#include <QCommandLineParser>

namespace reins::cli {

static void addKeysArguments(QCommandLineParser &parser)
{
    parser.addOptions({{"set",
                        Tr::tr("Store a key, read from standard input. NAME is a profile, a base URL, or "
                               "the variable of a search or X key."),
                        "NAME"},
                       {"delete", Tr::tr("Remove a stored key."), "NAME"}});
    addDataFolderArgument(parser);
}

/// Empty if the text names nothing that has a key.
static QString keyNameFor(const QString &typed)
{
    if (Secrets none; namedKeysIn(none, {}).contains(typed.toUpper()))
        return typed.toUpper();
    for (const Profile &profile : profiles()) {
        if (profile.keyVariable == typed.toUpper())
            return serverOrigin(profile.usualUrl());
    }
    const bool isUrl = typed.startsWith("http://") || typed.startsWith("https://");
    return serverOrigin(isUrl ? typed : profileNamed(typed).usualUrl());
}

static Task<QString> askForKey(const Invocation &invocation, QString name)
{
    std::stop_source stop;
    const StopSignals interruption([&stop] { stop.request_stop(); });
    const HiddenTyping typing;
    if (inputIsTerminal())
        invocation.console.prompt(Tr::tr("The key for %1: ").arg(name));
    LineReader reader;
    const std::optional<QString> line = co_await reader.next(stop.get_token());
    co_return line.value_or(QString()).remove(QChar::ByteOrderMark).trimmed();
}

static ExitStatus listKeys(const Invocation &invocation)
{
    const QStringList names = storedKeyNames(invocation.engine.dataFolder());
    for (const QString &name : names) {
        if (invocation.console.json())
            Console::printJson(QJsonObject{{"name", name}});
        else
            Console::print(name);
    }
    if (names.isEmpty())
        invocation.console.tell(Tr::tr("No keys are stored. Store one with --set NAME."));
    return ExitStatus::Finished;
}

static Task<ExitStatus> manageKeys(const Invocation &invocation)
{
    const QCommandLineParser &parser = invocation.parser;
    const QString dataFolder = invocation.engine.dataFolder();
    const QStringList typed = parser.values("set") + parser.values("delete");
    if (typed.isEmpty())
        co_return listKeys(invocation);
    if (typed.size() > 1)
        co_return invocation.refuse(Tr::tr("Give one --set or --delete at a time."));
    // What was typed is not repeated, since it may be the key itself.
    const QString name = keyNameFor(typed.first().trimmed());
    if (name.isEmpty()) {
        co_return invocation.refuse(
            Tr::tr("Say what the key is for: a profile such as openai, a base URL, or a "
                   "variable such as BRAVE_API_KEY."));
    }

    QString key;
    if (parser.isSet("set")) {
        key = co_await askForKey(invocation, name);
        if (key.isEmpty())
            co_return invocation.refuse(Tr::tr("No key was given on standard input."));
    } else if (!storedKeyNames(dataFolder).contains(name)) {
        co_return invocation.refuse(Tr::tr("No key is stored for %1.").arg(name));
    }
    if (const Result<> stored = co_await storeKey(dataFolder, name, key); !stored) {
        co_return invocation.refuse(
            Tr::tr("Nothing was changed. %1 Keys can also be given in the environment.").arg(stored.error()),
            ExitStatus::Failed);
    }
    invocation.console.tell(key.isEmpty() ? Tr::tr("The key for %1 is removed.").arg(name)
                                          : Tr::tr("The key for %1 is in the keychain.").arg(name));
    co_return ExitStatus::Finished;
}

Subcommand keysSubcommand()
{
    return {.name = "keys",
            .summary = Tr::tr("List the keys in the system keychain, or --set or --delete one."),
            .addOptions = addKeysArguments,
            .run = manageKeys};
}

} // namespace reins::cli
