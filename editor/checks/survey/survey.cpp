#include "editor/checks/survey/survey.h"

#include "editor/checks/survey/graph.h"
#include "editor/project/parallel.h"

#include <algorithm>
#include <deque>

namespace playbench::editor {
namespace {

constexpr std::size_t modeBits = 63;

template <class Answer>
const Answer& answerIn(const std::unordered_map<Atom, Answer>& answers, Atom atom) {
    static const Answer none = Answer();
    const auto found = answers.find(atom);
    return found != answers.end() ? found->second : none;
}

template <class Answer>
void addDifferences(const std::unordered_map<Atom, Answer>& left,
                    const std::unordered_map<Atom, Answer>& right, std::vector<Atom>& atoms) {
    for (const auto& [atom, answer] : left) {
        if (answer != answerIn(right, atom)) {
            atoms.push_back(atom);
        }
    }
    for (const auto& entry : right) {
        if (!left.contains(entry.first)) {
            atoms.push_back(entry.first);
        }
    }
}

std::vector<std::shared_ptr<const Facts>> factsOfEach(const ResolvedProject& project,
                                                      const std::vector<RecordKey>& keys) {
    std::vector<std::shared_ptr<const Facts>> facts(keys.size());
    forEachIndexInParallel(
        keys.size(), [&](std::size_t index) { facts[index] = factsOf(project, keys[index]); });
    return facts;
}

auto factsByRecord(const ResolvedProject& project) {
    std::vector<RecordKey> keys;
    for (const RecordPtr& record : project.project().allRecords()) {
        keys.push_back(record->key);
    }
    auto facts = factsOfEach(project, keys);
    std::unordered_map<RecordKey, std::shared_ptr<const Facts>, RecordKeyHash> byRecord(
        keys.size());
    for (std::size_t index = 0; index < keys.size(); ++index) {
        if (facts[index]) {
            byRecord.emplace(std::move(keys[index]), std::move(facts[index]));
        }
    }
    return byRecord;
}

/// Shares one of the two where it can, so that a long chain of records holds one set.
QBitArray unionOf(const QBitArray& left, const QBitArray& right) {
    if (left.isEmpty() || right.isEmpty()) {
        return left.isEmpty() ? right : left;
    }
    const QBitArray all = left | right;
    return all == left ? left : all;
}

/// Breadth first, among the members of one component. `links` is sorted.
std::vector<Link> shortestCycle(std::span<const Link> links, const std::set<RecordKey>& members) {
    const RecordKey& start = *members.begin();
    std::map<RecordKey, const Link*> reachedBy;
    for (std::deque open = {start}; !open.empty() && !reachedBy.contains(start); open.pop_front()) {
        for (const Link& link : std::ranges::equal_range(links, open.front(), {}, &Link::from)) {
            if (members.contains(link.to) && reachedBy.emplace(link.to, &link).second) {
                open.push_back(link.to);
            }
        }
    }
    std::vector<Link> cycle;
    for (RecordKey at = start; reachedBy.contains(start) && (cycle.empty() || at != start);) {
        at = cycle.emplace_back(*reachedBy.at(at)).from;
    }
    std::ranges::reverse(cycle);
    return cycle;
}

} // namespace

template <class Entry>
std::vector<Entry> Survey::gather(std::vector<Entry> Facts::* list) const {
    std::vector<Entry> all;
    for (const auto& record : facts_) {
        const std::vector<Entry>& own = (*record.second).*list;
        all.insert(all.end(), own.begin(), own.end());
    }
    return all;
}

Survey::Survey(const ResolvedProject& project) : Survey(factsByRecord(project)) {}

Survey::Survey(FactsByRecord facts) : facts_(std::move(facts)) {
    indexNames();
    applyRules();
    addUpSupplies();
    spreadWaves();
    findCycles();
}

std::shared_ptr<const Survey> Survey::after(const ResolvedProject& project,
                                            const std::set<RecordKey>& changed) const {
    const std::vector<RecordKey> keys(changed.begin(), changed.end());
    const auto facts = factsOfEach(project, keys);
    std::optional<FactsByRecord> next;
    for (std::size_t index = 0; index < keys.size(); ++index) {
        const auto former = facts_.find(keys[index]);
        const bool wasThere = former != facts_.end();
        if (wasThere && facts[index] ? *former->second == *facts[index]
                                     : !wasThere && !facts[index]) {
            continue;
        }
        if (!next) {
            next = facts_;
        }
        if (facts[index]) {
            (*next)[keys[index]] = facts[index];
        } else {
            next->erase(keys[index]);
        }
    }
    return next ? std::make_shared<const Survey>(Survey(std::move(*next))) : nullptr;
}

std::vector<Atom> Survey::differencesFrom(const Survey& other) const {
    std::vector<Atom> atoms;
    addDifferences(names_, other.names_, atoms);
    addDifferences(modes_, other.modes_, atoms);
    addDifferences(totals_, other.totals_, atoms);
    addDifferences(waves_, other.waves_, atoms);
    addDifferences(cycles_, other.cycles_, atoms);
    return atoms;
}

Modes Survey::modesWhere(Atom atom) const {
    return answerIn(modes_, atom);
}

double Survey::totalIn(Atom atom, int modeBit) const {
    const std::vector<double>& totals = answerIn(totals_, atom);
    return modeBit < std::ssize(totals) ? totals[modeBit] : 0;
}

const NameIndex& Survey::namesIn(Atom atom) const {
    return answerIn(names_, atom);
}

const QBitArray& Survey::wavesOf(Atom atom) const {
    return answerIn(waves_, atom);
}

const std::vector<Link>& Survey::cycleOf(Atom atom) const {
    return answerIn(cycles_, atom);
}

void Survey::indexNames() {
    std::unordered_map<Atom, std::vector<std::string>> lists;
    for (auto& [list, name] : gather(&Facts::names)) {
        lists[list].push_back(std::move(name));
    }
    for (auto& [list, names] : lists) {
        names_.emplace(list, NameIndex(std::move(names)));
    }
}

std::vector<std::pair<Atom, Modes>> Survey::dealBits() {
    std::vector<std::pair<Atom, Modes>> seeds = {{always, ~Modes{0}}, {outside, ~projectModes}};
    const std::vector<std::string> modes = namesIn(about(Topic::ModeIds)).all();
    std::size_t spare = modeBits - std::min(modes.size(), modeBits);
    std::size_t dealt = 0;
    const auto deal = [&](const std::string& mode, Atom chosen) {
        const std::size_t bit = 1 + dealt++ % modeBits;
        names_.emplace(about(Topic::ModeOfBit, bit, bit), NameIndex({mode}));
        seeds.emplace_back(appears({"modes", mode}), Modes{1} << bit);
        seeds.emplace_back(chosen, Modes{1} << bit);
    };
    for (const std::string& mode : modes) {
        const NameIndex& listed = namesIn(about(Topic::Cast, mode));
        const auto& cast = (listed.all().empty() ? namesIn(about(Topic::Cast)) : listed).all();
        if (cast.empty() || cast.size() - 1 > spare ||
            !namesIn(about(Topic::SoloModes)).contains(mode)) {
            deal(mode, about(Topic::Chosen));
            continue;
        }
        spare -= cast.size() - 1;
        for (const std::string& character : cast) {
            deal(mode, about(Topic::Chosen, "characters", character));
        }
    }
    bitCount_ = 1 + std::min(dealt, modeBits);
    return seeds;
}

/// An atom only ever gains modes, so each rule is looked at again at most once for each bit.
void Survey::applyRules() {
    const std::vector<Rule> rules = gather(&Facts::rules);
    std::unordered_multimap<Atom, const Rule*> waiting(rules.size());
    for (const Rule& rule : rules) {
        waiting.emplace(rule.first, &rule);
        if (rule.second != always) {
            waiting.emplace(rule.second, &rule);
        }
    }
    std::deque<Atom> grown;
    const auto extend = [&](Atom atom, Modes more) {
        if ((more & ~modesWhere(atom)) != 0) {
            modes_[atom] |= more;
            grown.push_back(atom);
        }
    };
    for (const auto& [atom, modes] : dealBits()) {
        extend(atom, modes);
    }
    std::unordered_map<Atom, Modes> passedOn;
    for (; !grown.empty(); grown.pop_front()) {
        const Atom atom = grown.front();
        if (std::exchange(passedOn[atom], modesWhere(atom)) == modesWhere(atom)) {
            continue;
        }
        for (auto [entry, end] = waiting.equal_range(atom); entry != end; ++entry) {
            const Rule& rule = *entry->second;
            const Modes met = modesWhere(rule.first) & modesWhere(rule.second);
            extend(rule.result, rule.crossesModes && met != 0 ? ~Modes{0} : met);
        }
    }
}

/// `supplies` are those of one total, sorted. A limit that is not added up yet depends on this
/// total, and is left aside.
std::vector<double> Survey::addUp(std::span<const Supply> supplies) const {
    std::vector<double> sums(bitCount_);
    std::vector<double> largest(sums.size());
    Atom group = never;
    for (const Supply& supply : supplies) {
        if (std::exchange(group, supply.group) != supply.group) {
            std::ranges::fill(largest, 0);
        }
        const Modes modes = modesWhere(supply.when) & ~modesWhere(supply.unless);
        const auto limit = totals_.find(supply.limit);
        for (std::size_t bit = 0; bit < sums.size(); ++bit) {
            double amount = ((modes >> bit) & 1U) != 0 ? supply.amount : 0;
            amount = limit != totals_.end() ? std::min(amount, limit->second[bit]) : amount;
            if (group != never) {
                amount = std::max(amount - largest[bit], 0.0);
                largest[bit] += amount;
            }
            sums[bit] = std::min(sums[bit] + amount, unlimited);
        }
    }
    return sums;
}

void Survey::addUpSupplies() {
    std::vector<Supply> supplies = gather(&Facts::supplies);
    std::ranges::sort(supplies,
                      [](const Supply& left, const Supply& right) { return left < right; });
    NamedGraph<Atom> limits;
    for (const Supply& supply : supplies) {
        limits.node(supply.total);
        if (supply.limit != never) {
            limits.link(supply.total, supply.limit);
        }
    }
    for (const std::vector<int>& component : componentsOf(limits.successors)) {
        for (const int node : component) {
            const Atom total = limits.names[node];
            totals_.emplace(total,
                            addUp(std::ranges::equal_range(supplies, total, {}, &Supply::total)));
        }
    }
}

void Survey::spreadWaves() {
    NamedGraph<Atom> sources;
    for (const WaveFlow& flow : gather(&Facts::flows)) {
        sources.link(flow.to, flow.from);
        if (!flow.waves.isEmpty()) {
            waves_[flow.to] = unionOf(waves_[flow.to], flow.waves);
        }
    }
    for (const std::vector<int>& component : componentsOf(sources.successors)) {
        QBitArray all;
        for (const int node : component) {
            all = unionOf(all, wavesOf(sources.names[node]));
            for (const int source : sources.successors[node]) {
                all = unionOf(all, wavesOf(sources.names[source]));
            }
        }
        for (const int node : component) {
            waves_[sources.names[node]] = all;
        }
    }
}

void Survey::findCycles() {
    std::map<Topic, std::vector<Link>> graphs;
    for (Link& link : gather(&Facts::links)) {
        graphs[link.graph].push_back(std::move(link));
    }
    for (auto& [topic, links] : graphs) {
        std::ranges::sort(links);
        NamedGraph<RecordKey> graph;
        for (const Link& link : links) {
            graph.link(link.from, link.to);
        }
        for (const std::vector<int>& component : componentsOf(graph.successors)) {
            const int first = component.front();
            if (component.size() == 1 && std::ranges::count(graph.successors[first], first) == 0) {
                continue;
            }
            std::set<RecordKey> members;
            for (const int node : component) {
                members.insert(graph.names[node]);
            }
            cycles_.emplace(about(topic, *members.begin()), shortestCycle(links, members));
        }
    }
}

} // namespace playbench::editor
