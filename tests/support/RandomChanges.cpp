#include "support/RandomChanges.h"

namespace reins::test {

int RandomChanges::below(qsizetype end)
{
    return m_random.bounded(static_cast<int>(end));
}

QString RandomChanges::script(int changes)
{
    // Many changes do not fit the tree that they meet, and fail. None may follow a link out of it.
    QString script = "exec 2>/dev/null; set +e\n";
    while (changes-- > 0)
        script += change() + '\n';
    return script + "true";
}

QString RandomChanges::pick(const QStringList &choices)
{
    return choices.at(below(choices.size()));
}

QString RandomChanges::name()
{
    if (below(3) > 0)
        return pick({"a", "b", "c"});
    return pick({"a b", "A", "-n", ".gitignore", "e\u0301", "\u00e9", "two\nlines", "back\\slash", "a.",
                 R"sh('"$(printf 'caf\351')"')sh", QString(255, 'x')});
}

QString RandomChanges::path()
{
    QString path = "./" + name();
    for (int depth = below(3); depth > 0; --depth)
        path += '/' + name();
    return '\'' + path + '\'';
}

QString RandomChanges::bytes()
{
    QString escaped = pick({"", R"(\357\273\277)", R"(*\r\n)"});
    for (int count = below(2) * below(12); count > 0; --count)
        escaped += '\\' + QString::number(below(256), 8);
    return '\'' + escaped + '\'';
}

QString RandomChanges::change()
{
    const QString at = "p=" + path() + "; ";
    const QString afresh = at + R"sh(rm -rf "$p"; mkdir -p "${p%/*}"; )sh";
    switch (below(11)) {
    case 0:
    case 1:
        return afresh + "printf " + bytes() + R"( > "$p")";
    case 2:
        return at + "printf " + bytes() + R"( >> "$p")";
    case 3:
        return at + R"(rm -rf "$p")";
    case 4:
        return afresh + R"(mkdir "$p")";
    case 5:
        return afresh + "ln -s " + pick({"a", "b/c", "missing"}) + R"( "$p")";
    case 6:
        return at + R"(mv -T "$p" )" + path();
    case 7:
        return at + R"([ -f "$p" ] && chmod )" + pick({"755", "600", "444", "711"}) + R"( "$p")";
    case 8:
        return at + R"([ -d "$p" ] && chmod )" + pick({"700", "775"}) + R"( "$p")";
    case 9:
        // Large enough to be stored in pieces, some of which it shares with other files.
        return afresh + QString(R"(seq %1 %2 > "$p")").arg(below(3) + 1).arg(20'000 + below(40'000));
    default:
        // The same size and the same time of change, but other bytes.
        return at + R"([ -s "$p" ] && t=$(stat -Lc %y "$p") && printf )" + pick({"X", "Y"})
               + R"( 1<> "$p" && touch -d "$t" "$p")";
    }
}

} // namespace reins::test
