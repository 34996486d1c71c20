#include "chat/Profile.h"
#include "config/RunArguments.h"
#include "config/Settings.h"
#include "engine/Engine.h"
#include "ui/common/FusionStyle.h"
#include "ui/window/MainWindow.h"
#include "util/Tr.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QTextStream>

using namespace reins;

static int refuseUsage(const QString &problem)
{
    QTextStream(stderr) << "reins: " << problem << '\n';
    return 2;
}

int main(int argc, char **argv)
{
    const QApplication app(argc, argv);
    QApplication::setApplicationName("reins");
    QApplication::setApplicationVersion(REINS_VERSION);
    QApplication::setDesktopFileName("reins");

    QCommandLineParser parser;
    parser.setApplicationDescription(Tr::tr(
        "A desktop workbench for autonomous LLM agents. Given a task or an agent file, it starts at once."));
    parser.addHelpOption();
    parser.addVersionOption();
    addRunArguments(parser);
    if (!parser.parse(QApplication::arguments()))
        return refuseUsage(parser.errorText());
    parser.process(app);
    if (!parser.positionalArguments().isEmpty()) {
        return refuseUsage(Tr::tr("Unexpected argument \"%1\". Give a task with --task, in quotes.")
                               .arg(parser.positionalArguments().constFirst()));
    }

    if (const Result<> exported = exportEnvFile(parser); !exported)
        return refuseUsage(exported.error());
    const QString dataFolder = dataFolderOf(parser);
    const Result<RunOptions> options = applyRunArguments(parser, loadDefaults(dataFolder));
    if (!options)
        return refuseUsage(options.error());

    const bool startsAtOnce = !options->task.isEmpty() || !options->agent.goals.isEmpty();
    adaptFusionStyle();
    Engine engine(dataFolder);
    MainWindow window(&engine, startsAtOnce ? loadDefaults(dataFolder) : *options);
    window.lookForServersAt(usualLocalServers());
    window.showFitted();
    if (startsAtOnce)
        window.start(*options);
    else
        window.welcome();
    return QApplication::exec();
}
