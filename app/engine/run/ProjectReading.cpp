#include "engine/run/ProjectReading.h"

#include "engine/Engine.h"
#include "engine/run/InstructionTrust.h"
#include "journal/OwnJournal.h"
#include "util/Tr.h"
#include "workspace/ProjectSurvey.h"

namespace reins {

static void noteOnProject(RunContext &run, const Note &note)
{
    run.append(note, EffectKey("project-note"));
}

static Task<bool> userAccepts(RunContext &run, InstructionFile file)
{
    const Consultation review{
        .topic = "instructions",
        .question =
            Tr::tr("An agent wrote this version of %1. Is the agent to follow it as your own instructions?")
                .arg(file.path),
        .choices = {{"follow", Tr::tr("Follow it")}, {"leave", Tr::tr("Leave it out")}},
        .subject = file.toJson(),
        .skippable = true};
    const AnswerEvent answer = co_await run.consult(EffectKey("instructions-choice"), review);
    co_return answer.choice == "follow";
}

static Task<bool> countsAsTheUsers(RunContext &run, FoundInstructions found)
{
    const InstructionTrust trust(run.engine.dataFolder());
    const Result<bool> doubtful = co_await withOwnJournal(run.engine.dataFolder(), [&](Journal &journal) {
        return Result<bool>(std::ranges::any_of(
            found.hashes, [&](const QByteArray &hash) { return trust.needsReview(hash, journal); }));
    });
    if (!doubtful)
        throw StorageError(doubtful.error());
    if (*doubtful && !co_await userAccepts(run, found.file))
        co_return false;
    for (const QByteArray &hash : std::as_const(found.hashes))
        trust.accept(hash);
    co_return true;
}

static bool inOneFolder(const InstructionFile &left, const InstructionFile &right)
{
    return left.path.count('/') == right.path.count('/');
}

/// An agent can no more take its instructions away than write them.
static QList<InstructionFile> removedByAgent(RunContext &run, QList<InstructionFile> earlier,
                                             const QList<InstructionFile> &present)
{
    earlier.removeIf([&present](const InstructionFile &file) {
        return std::ranges::any_of(
            present, [&file](const InstructionFile &other) { return inOneFolder(file, other); });
    });
    if (earlier.isEmpty())
        return {};
    const QList<ChangedPath> changes = run.log.journal().changedByAgent(run.log.id(), 0);
    earlier.removeIf([&changes](const InstructionFile &file) {
        const auto change = std::ranges::find(changes, file.path, &ChangedPath::path);
        return change == changes.end() || change->userChangedSince;
    });
    return earlier;
}

static Task<QList<InstructionFile>> readInstructions(RunContext &run, QList<InstructionFile> earlier)
{
    const InstructionSearch search =
        co_await inWorker([&run] { return findInstructions(run.plan.workspace); });
    for (const QString &problem : search.problems)
        noteOnProject(run, Note::warning(problem));

    QList<InstructionFile> files;
    // A fork's folder lies outside its parent's repository.
    if (!search.inRepository) {
        std::ranges::copy_if(earlier, std::back_inserter(files),
                             [](const InstructionFile &file) { return file.path.startsWith("../"); });
    }
    for (const FoundInstructions &found : search.found) {
        if (std::ranges::any_of(
                files, [&found](const InstructionFile &file) { return inOneFolder(file, found.file); }))
            continue;
        if (co_await countsAsTheUsers(run, found)) {
            files.append(found.file);
            continue;
        }
        const auto before = std::ranges::find(earlier, found.file.path, &InstructionFile::path);
        if (before != earlier.end())
            files.append(*before);
        noteOnProject(
            run,
            Note::warning(
                Tr::tr(
                    "The present version of %1 is left out of the prompt, because an agent wrote it and you "
                    "have not accepted it.")
                    .arg(found.file.path)));
    }
    co_return QList(files + removedByAgent(run, earlier, files));
}

Task<> readProject(RunContext &run)
{
    const RunState &record = run.log.record();
    const Project known = record.project;
    const bool isFirst = known.system.isEmpty();
    // A step that is carried on must build the prompts that it began with.
    if (!isFirst && record.recording.restsOnPrompts())
        co_return;
    Project project = known;
    if (isFirst)
        project = co_await inWorker([&run] { return surveyProject(run.plan.workspace); });
    project.instructions.clear();
    if (run.options().projectInstructions)
        project.instructions = co_await readInstructions(run, known.instructions);
    if (project == known)
        co_return;
    run.append(ValueEvent{project.toJson()}, RunState::projectEffect());
    for (const InstructionFile &file : std::as_const(project.instructions)) {
        if (!known.instructions.contains(file))
            noteOnProject(run,
                          Note::notice(Tr::tr("The agent is given the instructions in %1.").arg(file.path)));
    }
}

} // namespace reins
