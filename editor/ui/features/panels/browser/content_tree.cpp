#include "editor/ui/features/panels/browser/content_tree.h"

#include "editor/ui/base/look/icons.h"
#include "editor/ui/base/look/text.h"

#include <algorithm>

namespace playbench::editor::ui {
namespace {

bool isProject(const std::string& type) {
    return type == RecordKey::project().type;
}

} // namespace

ContentTree::ContentTree(const Document& document, QObject* parent)
    : QAbstractItemModel(parent), document_(document) {}

void ContentTree::refresh(const QString& search) {
    const QStringList words = search.simplified().split(' ', Qt::SkipEmptyParts);
    const auto matches = [&](const RecordKey& key) {
        const QString text = words.empty() ? "" : qt(key.name() + " " + document_.nameOf(key));
        return std::ranges::all_of(
            words, [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
    };
    std::vector<Group> groups;
    for (const schema::Property& type : document_.project().catalog().types()) {
        Group group{type.key, {}};
        for (const RecordPtr& record : document_.project().records(type.key)) {
            if (matches(record->key)) {
                group.ids.push_back(record->key.id);
            }
        }
        if (words.empty() || !group.ids.empty()) {
            groups.push_back(std::move(group));
        }
    }
    if (groups != groups_) {
        beginResetModel();
        groups_ = std::move(groups);
        endResetModel();
    }
}

RecordKey ContentTree::keyAt(const QModelIndex& index) const {
    if (index.internalId() != 0) {
        const Group& group = groups_[index.internalId() - 1];
        return {group.type, group.ids[index.row()]};
    }
    const std::string& type = groups_[index.row()].type;
    return isProject(type) ? RecordKey::project() : RecordKey{type, ""};
}

QModelIndex ContentTree::indexOf(const RecordKey& key) const {
    const auto group = std::ranges::find(groups_, key.type, &Group::type);
    if (group == groups_.end()) {
        return {};
    }
    const QModelIndex type = index(static_cast<int>(group - groups_.begin()), 0);
    const auto id = std::ranges::find(group->ids, key.id);
    return id == group->ids.end() || isProject(key.type)
               ? type
               : index(static_cast<int>(id - group->ids.begin()), 0, type);
}

QModelIndex ContentTree::index(int row, int column, const QModelIndex& parent) const {
    // A record's index carries its group's row, from 1.
    return hasIndex(row, column, parent) ? createIndex(row, column, parent.row() + 1)
                                         : QModelIndex();
}

QModelIndex ContentTree::parent(const QModelIndex& child) const {
    return child.internalId() == 0 ? QModelIndex()
                                   : index(static_cast<int>(child.internalId()) - 1, 0);
}

int ContentTree::rowCount(const QModelIndex& parent) const {
    if (!parent.isValid()) {
        return static_cast<int>(groups_.size());
    }
    const bool isLeaf =
        parent.internalId() != 0 || parent.column() != 0 || isProject(keyAt(parent).type);
    return isLeaf ? 0 : static_cast<int>(groups_[parent.row()].ids.size());
}

int ContentTree::columnCount(const QModelIndex& /*parent*/) const {
    return 2;
}

QVariant ContentTree::data(const QModelIndex& index, int role) const {
    const RecordKey key = keyAt(index);
    const schema::Node& type = document_.project().schemaOf(key.type);
    const bool isType = index.internalId() == 0;

    if (role == Qt::ToolTipRole) {
        return plainToolTip(qt(isType ? type.description : document_.nameOf(key)));
    }
    if (index.column() == 0) {
        if (role == Qt::DecorationRole && isType) {
            return iconOfType(type);
        }
        return role == Qt::DisplayRole ? qt(isType ? type.title : key.id) : QVariant();
    }
    if (const auto worst =
            role == Qt::DecorationRole || role == Qt::DisplayRole ? worstIn(key) : std::nullopt;
        worst && *worst != Severity::Advice) {
        return role == Qt::DecorationRole ? iconOf(*worst) : QVariant();
    }
    if (role == Qt::DisplayRole && key.id.empty()) {
        return static_cast<int>(groups_[index.row()].ids.size());
    }
    return role == Qt::ForegroundRole ? theme().muted : QVariant();
}

std::optional<Severity> ContentTree::worstIn(const RecordKey& key) const {
    const Analysis& analysis = document_.analysis();
    if (analysis.count(Severity::Error) + analysis.count(Severity::Warning) == 0) {
        return std::nullopt;
    }
    const auto& all = analysis.diagnostics();
    // '0' is the character after '/'.
    const std::span<const Diagnostic> problems =
        key.id.empty()
            ? std::span(std::ranges::lower_bound(all, key.type + "/", {}, &Diagnostic::file),
                        std::ranges::lower_bound(all, key.type + "0", {}, &Diagnostic::file))
            : document_.diagnosticsOf(key);
    if (problems.empty()) {
        return std::nullopt;
    }
    return std::ranges::min_element(problems, {}, &Diagnostic::severity)->severity;
}

} // namespace playbench::editor::ui
