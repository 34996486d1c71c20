#include "commands/Families.h"
#include "commands/SideChat.h"

namespace reins {

namespace {

Task<CommandResult> runCodeHelper(QString name, QJsonObject args, Effects &effects)
{
    const QString code = args.value("code").toString();
    if (code.trimmed().isEmpty())
        co_return CommandResult::failed("The code is empty. Give the code itself.");
    const Prompts &prompts = effects.prompts();
    QStringList parts;
    for (const QString &argument : QStringList{"suggestions", "focus"}) {
        if (const QString text = args.value(argument).toString(); !text.trimmed().isEmpty())
            parts.append(prompts.render("helpers/" + argument, {{"text", text}}));
    }
    parts.append(prompts.render("helpers/code", {{"code", code}}));
    SideChat chat{.purpose = name,
                  .instructions = prompts.render("helpers/" + name),
                  .question = parts.join("\n\n"),
                  .advice = "Give one function or class at a time."};
    const bool rewrites = name == "improve_code";
    if (rewrites)
        chat.leastReply += effects.countTokens(code);

    const SideReply reply = co_await askAside(chat, effects);
    // Half of a rewrite could be saved over the whole original.
    if (rewrites && reply.cutOff) {
        co_return CommandResult::failed(
            "The improved code was cut off by the length limit, so it is not given. " + chat.advice);
    }
    co_return reply.toResult();
}

Command codeHelper(CommandSpec spec)
{
    spec.traits.model = ModelTier::Main;
    return {.spec = spec, .run = std::bind_front(runCodeHelper, spec.name)};
}

} // namespace

QList<Command> codeHelperCommands()
{
    constexpr ArgumentSpec::Type list = ArgumentSpec::Type::TextOrList;
    return {
        codeHelper({"analyze_code", "Get suggestions for code.", {{"code"}}}),
        codeHelper({"improve_code", "Get code with suggestions applied.", {{"suggestions", list}, {"code"}}}),
        codeHelper({"write_tests", "Get tests for code.", {{"code"}, {"focus", list, false}}}),
    };
}

} // namespace reins
