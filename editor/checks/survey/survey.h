#pragma once

#include "editor/checks/survey/facts.h"
#include "editor/checks/survey/name_index.h"

namespace playbench::editor {

/// The one account of what can come into play, who can have it and which scripts can run, by mode.
/// It is worked out from the Facts of all records, in time that grows with their number. It never
/// rules out what play allows. Immutable.
class Survey {
public:
    explicit Survey(const ResolvedProject& project);

    /// The survey after an edit to these records; null if their facts are the same.
    std::shared_ptr<const Survey> after(const ResolvedProject& project,
                                        const std::set<RecordKey>& changed) const;
    /// The atoms for which the two give different answers.
    std::vector<Atom> differencesFrom(const Survey& other) const;

    /// A mode for one player has a bit for each character, if the project's 63 bits allow. Past 63
    /// modes, they share bits, and what holds in one is taken to hold in the others of its bit.
    Modes modesWhere(Atom atom) const;
    /// The sum of the supplies in the mode that has the bit.
    double totalIn(Atom atom, int modeBit) const;
    const NameIndex& namesIn(Atom atom) const;
    /// Bit n is wave n.
    const QBitArray& wavesOf(Atom atom) const;
    /// For a graph and a record: a shortest way from it round to itself. Of records that all lead
    /// to each other, only the first by key has one.
    const std::vector<Link>& cycleOf(Atom atom) const;

private:
    using FactsByRecord =
        std::unordered_map<RecordKey, std::shared_ptr<const Facts>, RecordKeyHash>;

    explicit Survey(FactsByRecord facts);

    /// One list of all records' facts.
    template <class Entry>
    std::vector<Entry> gather(std::vector<Entry> Facts::* list) const;
    void indexNames();
    /// Returns the atoms that hold from the start.
    std::vector<std::pair<Atom, Modes>> dealBits();
    void applyRules();
    void addUpSupplies();
    std::vector<double> addUp(std::span<const Supply> supplies) const;
    void spreadWaves();
    void findCycles();

    FactsByRecord facts_;
    /// Those that modes have, and the outside one.
    std::size_t bitCount_ = 1;
    std::unordered_map<Atom, NameIndex> names_;
    std::unordered_map<Atom, Modes> modes_;
    /// By mode bit.
    std::unordered_map<Atom, std::vector<double>> totals_;
    std::unordered_map<Atom, QBitArray> waves_;
    std::unordered_map<Atom, std::vector<Link>> cycles_;
};

} // namespace playbench::editor
