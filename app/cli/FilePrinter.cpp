#include "cli/FilePrinter.h"

#include "util/OrderedJson.h"

namespace reins::cli {

void printPathChange(const Console &console, const QString &kind, const PathChange &change,
                     const QString &warning, const std::optional<QString> &diff)
{
    if (console.json()) {
        OrderedJson json{{"type", "file"}, {"path", change.path}, {"change", kind}};
        if (change.userEdited)
            json["user_edited"] = true;
        if (!warning.isEmpty())
            json["warning"] = warning;
        if (diff)
            json["diff"] = *diff;
        Console::printJson(json);
        return;
    }
    const QHash<QString, QString> marks{{"added", "+ "}, {"changed", "~ "}, {"deleted", "- "}};
    Console::print(marks.value(kind) + change.path
                   + (warning.isEmpty() ? QString() : QString("  (" + warning + ')')));
    if (diff)
        Console::print(*diff);
}

Task<std::optional<QString>> diffTextOf(Engine &engine, QString run, PathChange change,
                                        const Result<Redactor> &secrets)
{
    if (!secrets)
        co_return QString(secrets.error());
    const Result<QString> diff = co_await describePathChange(engine, run, change);
    co_return diff ? secrets->text(*diff) : diff.error();
}

} // namespace reins::cli
