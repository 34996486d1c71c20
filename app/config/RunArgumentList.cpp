#include "config/RunArguments.h"
#include "options/OptionTable.h"
#include "strategies/Registry.h"
#include "util/Tr.h"

#include <QCommandLineParser>

namespace reins {

void addDataFolderArgument(QCommandLineParser &parser)
{
    parser.addOption({"data-dir", Tr::tr("The folder for the journal and settings."), "DIR"});
}

static QString helpOf(const Option &option)
{
    QStringList lines{option.help};
    if (option.field.key == "strategy") {
        for (const StrategyGuide &guide : strategyGuides())
            lines.append(guide.name + ": " + guide.goodFor);
    }
    return lines.join('\n');
}

void addRunArguments(QCommandLineParser &parser)
{
    for (const Option &option : optionTable()) {
        if (!option.flags.isEmpty())
            parser.addOption(QCommandLineOption(option.flags, helpOf(option), option.valueName));
    }
    addDataFolderArgument(parser);
}

} // namespace reins
