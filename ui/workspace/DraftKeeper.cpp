#include "ui/workspace/DraftKeeper.h"

#include "ui/workspace/Draft.h"
#include "ui/workspace/FileEditor.h"
#include "util/Async.h"

#include <utility>

namespace reins {

DraftKeeper::DraftKeeper(FileEditor *editor, std::shared_ptr<DraftFile> place)
    : QObject(editor)
    , m_editor(editor)
    , m_place(std::move(place))
    , m_stored(editor->isRecovered())
{
    m_writer.setMaxThreadCount(1);
    m_delay.setSingleShot(true);
    connect(&m_delay, &QTimer::timeout, this, &DraftKeeper::write);
    connect(editor, &FileEditor::stateChanged, this, &DraftKeeper::noteChange);
    // A large text sends no textChanged().
    connect(editor, &QsciScintillaBase::SCN_UPDATEUI, this, [this](int updated) {
        if ((updated & QsciScintillaBase::SC_UPDATE_CONTENT) != 0)
            noteChange();
    });
}

DraftKeeper::~DraftKeeper()
{
    remove();
}

void DraftKeeper::noteChange()
{
    // A second, and longer for a text that takes long to copy.
    constexpr int bytesForAMillisecond = 2000;
    if (!m_editor->hasEdits())
        remove();
    else if (!m_delay.isActive())
        m_delay.start(1000 + (m_editor->length() / bytesForAMillisecond));
}

void DraftKeeper::write()
{
    if (!m_editor->hasEdits() || m_editor->isLoading())
        return;
    Draft draft{m_editor->file(), *m_editor->base()};
    draft.version.text = m_editor->utf8();
    m_stored = true;
    onReady(
        QtConcurrent::run(&m_writer, [place = m_place, draft] { return place->write(draft); }), this,
        [this](const Result<> &written) { m_editor->setDraftError(written ? QString() : written.error()); });
}

void DraftKeeper::remove()
{
    m_delay.stop();
    if (std::exchange(m_stored, false))
        m_writer.start([place = m_place] { place->remove(); });
}

} // namespace reins
