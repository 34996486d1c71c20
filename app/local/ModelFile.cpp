#include "local/ModelFile.h"

#include "util/Tr.h"

#include <QDataStream>
#include <QFileInfo>

namespace reins::local {

namespace {

/// The metadata of a GGUF file is a count, and then for each entry a key, a type and a value.
class GgufReader
{
public:
    explicit GgufReader(QFile &file)
        : m_stream(&file)
    {
        m_stream.setByteOrder(QDataStream::LittleEndian);
    }

    /// 0 when it is not among the first entries, which is where converters put it.
    int trainedWindow()
    {
        constexpr quint64 mostEntries = 256;
        m_stream.skipRawData(sizeof(quint32) + sizeof(quint64)); // The version and the number of tensors.
        for (quint64 left = std::min(read<quint64>(), mostEntries); left > 0 && isSound(); --left) {
            const QByteArray key = readText();
            const auto type = read<quint32>();
            if (key.endsWith(".context_length") && key.count('.') == 1 && type == unsigned32)
                return std::max(0, read<qint32>());
            skip(type);
        }
        return 0;
    }

private:
    static constexpr quint32 unsigned32 = 4;
    static constexpr quint32 text = 8;
    static constexpr quint32 array = 9;

    [[nodiscard]] bool isSound() const { return m_stream.status() == QDataStream::Ok; }

    template <typename T>
    T read()
    {
        T value = 0;
        m_stream >> value;
        return value;
    }

    /// What is longer belongs to the vocabulary, which comes after what we want.
    int readLength()
    {
        constexpr quint64 longest = 4096;
        const auto length = read<quint64>();
        if (length > longest)
            m_stream.setStatus(QDataStream::ReadCorruptData);
        return isSound() ? static_cast<int>(length) : 0;
    }

    QByteArray readText() { return m_stream.device()->read(readLength()); }

    void skip(quint32 type)
    {
        static constexpr std::array bytesByType{1, 1, 2, 2, 4, 4, 4, 1, 0, 0, 8, 8, 8};
        int count = 1;
        if (type == array) {
            type = read<quint32>();
            count = readLength();
        }
        if (type == array || type >= bytesByType.size())
            m_stream.setStatus(QDataStream::ReadCorruptData);
        for (; count > 0 && isSound(); --count)
            m_stream.skipRawData(type == text ? readLength() : bytesByType.at(type));
    }

    QDataStream m_stream;
};

} // namespace

QString modelName(const QString &file)
{
    const QString name = QFileInfo(file).fileName();
    return name.endsWith(".gguf", Qt::CaseInsensitive) ? QFileInfo(file).completeBaseName() : name;
}

Result<ModelInfo> describeModel(const LocalModel &model)
{
    if (!QFileInfo(model.file).isFile())
        return failure(
            Tr::tr("There is no model file at %1. Put it there, or choose another.").arg(model.file));
    QFile file(model.file);
    if (!file.open(QIODevice::ReadOnly))
        return failure(Tr::tr("The model %1 cannot be read: %2.").arg(model.file, file.errorString()));
    if (file.read(4) != "GGUF") {
        return failure(
            Tr::tr("%1 is not a GGUF model. Choose a model's .gguf file, downloaded whole.").arg(model.file));
    }
    const int wanted = model.contextWindow > 0 ? model.contextWindow : defaultContextWindow;
    const int trained = GgufReader(file).trainedWindow();
    return ModelInfo{.name = modelName(model.file),
                     .contextWindow = trained > 0 ? std::min(wanted, trained) : wanted,
                     .price = Price(),
                     .takesPictures = false};
}

} // namespace reins::local
