#include "editor/ui/features/editors/synergies/synergies_model.h"

#include "editor/checks/pools.h"
#include "editor/ui/base/look/text.h"
#include "editor/ui/base/look/theme.h"
#include "editor/ui/shell/feature_host.h"
#include "runtime/base/wording.h"

#include <algorithm>

namespace playbench::editor::ui {

void SynergiesModel::choose(int column, int row) {
    const std::string first = order_.at(column);
    const std::string second = order_.at(row);
    if (const auto& own = synergies_[{first, second}]; !own.empty()) {
        const auto chosen = std::ranges::find(own, document().selection().key);
        return document().select(
            {chosen == own.end() || chosen + 1 == own.end() ? own.front() : *(chosen + 1)});
    }
    const RecordKey key = {"synergies",
                           freeId(document().project(),
                                  {"synergies", first == second ? first : first + "_" + second})};
    beginDrag();
    if (apply(createRecord(document().project(), key))) {
        set({key, "/needs"}, first == second ? Json::array({{{"tag", first}, {"count", 2}}})
                                             : Json::array({{{"tag", first}}, {{"tag", second}}}));
        document().select({key});
    }
    endDrag();
}

QString SynergiesModel::refresh(const content::ContentPtr& /*all*/) {
    constexpr std::size_t mostTags = 40;
    if (document().resolved({RecordKey::project()}) == nullptr) {
        return "This view needs a project.json that can be read.";
    }
    Inspection project(document().analysis().resolved(), document().analysis().survey(),
                       RecordKey::project());
    supplies_ = tagSupplies(project);
    synergies_.clear();
    unreachable_.clear();
    const std::vector<RecordKey> keys = project.keysOf("synergies");
    std::set<std::string> shown;
    for (const RecordKey& key : keys) {
        std::set<std::string> tags;
        for (const Json& need : listAt(document().resolved({key}), "/needs")) {
            const std::string& tag = *tags.insert(textAt(&need, "/tag")).first;
            if (supplies_[tag].most < numberAt(&need, "/count")) {
                unreachable_.insert(key);
            }
        }
        for (const std::string& first : tags) {
            for (const std::string& second : tags) {
                if (first < second || tags.size() == 1) {
                    synergies_[{first, second}].push_back(key);
                }
            }
        }
        if (tags.empty()) {
            unreachable_.insert(key);
        }
        shown.merge(tags);
    }
    for (auto supply = supplies_.begin(); supply != supplies_.end() && shown.size() < mostTags;
         ++supply) {
        shown.insert(supply->first);
    }
    order_.assign(shown.begin(), shown.end());
    order_.resize(std::min(order_.size(), mostTags));
    tagCount_ = static_cast<int>(order_.size());
    RowModel::Rows tags;
    RowModel::Rows pairs;
    for (int row = 0; row < tagCount_; ++row) {
        QStringList names;
        for (const RecordKey& carrier : supplies_[order_[row]].carriers) {
            names += qt(document().nameOf(carrier));
        }
        tags.push_back({qt(order_[row]), supplies_[order_[row]].most,
                        names.empty() ? "Nothing in play has this tag." : names.join("\n")});
        for (int column = 0; column <= row; ++column) {
            pairs.push_back(describePair(column, row));
        }
    }
    tags_->set(tags);
    pairs_->set(pairs);
    summary_ = qt(std::to_string(keys.size() - unreachable_.size()) + " of " +
                  countOf(keys.size(), "synergy", "synergies") + " can be completed.");
    return order_.empty()
               ? "Nothing has a tag yet. Give some items or weapons tags, and combine them here."
               : "";
}

QVariantList SynergiesModel::describePair(int column, int row) {
    const std::vector<RecordKey>& own = synergies_[{order_[column], order_[row]}];
    QStringList names;
    QStringList tips;
    bool isBlocked = false;
    for (const RecordKey& key : own) {
        isBlocked = isBlocked || unreachable_.contains(key);
        names += (unreachable_.contains(key) ? "✗ " : "✓ ") + qt(document().nameOf(key));
        tips += names.back();
        for (const Json& need : listAt(document().resolved({key}), "/needs")) {
            const std::string tag = textAt(&need, "/tag");
            tips += qt("    needs " + formatNumber(numberAt(&need, "/count")) + " " + tag +
                       ", of " + std::to_string(supplies_[tag].most) + " to be had");
        }
    }
    return {column,
            row,
            names.join(", "),
            own.empty() ? "Click to make a synergy of these." : tips.join("\n"),
            isBlocked ? theme().warning : theme().good,
            std::ranges::count(own, document().selection().key) != 0};
}

extern void addSynergiesEditor(FeatureHost& host) {
    host.addEditor({.title = "Tags",
                    .types = {"synergies"},
                    .qmlFile = "features/editors/synergies/SynergiesEditor.qml",
                    .makeModel = newModel<SynergiesModel>});
}

} // namespace playbench::editor::ui
