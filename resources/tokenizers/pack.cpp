// Run by the build: turns a tiktoken rank file into the table that RankTable reads.

#include "RankTable.h"

#include <QByteArray>

#include <fstream>
#include <iostream>
#include <string>
#include <vector>

using reins::RankTable;

/// Each line is a token in base64 and its rank. Gives nothing unless the ranks count up from 0.
static std::vector<std::string> readTokens(const char *path)
{
    std::ifstream file(path);
    std::vector<std::string> tokens;
    std::string encoded;
    for (std::size_t rank = 0; file >> encoded >> rank;) {
        if (rank != tokens.size() || rank >= RankTable::rankMask)
            return {};
        tokens.push_back(QByteArray::fromBase64(QByteArray::fromStdString(encoded)).toStdString());
    }
    return tokens;
}

static std::string pack(const std::vector<std::string> &tokens)
{
    std::vector<std::uint32_t> words(tokens.size() * RankTable::slotsPerToken, RankTable::none);
    for (std::uint32_t rank = 0; rank < tokens.size(); ++rank) {
        auto [slot, tag] = RankTable::probeFor(tokens[rank], words.size());
        while (words[slot] != RankTable::none)
            slot = (slot + 1) % words.size();
        words[slot] = tag | rank;
    }
    words.insert(words.begin(), static_cast<std::uint32_t>(tokens.size()));

    std::string bytes;
    words.push_back(0);
    for (const std::string &token : tokens) {
        bytes += token;
        words.push_back(static_cast<std::uint32_t>(bytes.size()));
    }
    return std::string(reinterpret_cast<const char *>(words.data()), std::span(words).size_bytes()) + bytes;
}

int main(int argc, char **argv)
{
    const std::vector<std::string> tokens = argc == 3 ? readTokens(argv[1]) : std::vector<std::string>();
    if (tokens.empty()) {
        std::cerr << "Usage: reins_pack_ranks FILE.tiktoken OUTPUT\n";
        return 2;
    }
    if (!(std::ofstream(argv[2], std::ios::binary) << pack(tokens) << std::flush)) {
        std::cerr << "Cannot write " << argv[2] << '\n';
        return 1;
    }
    return 0;
}
