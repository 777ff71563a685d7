#include "editor/schema/compiler.h"

#include "editor/schema/keywords.h"
#include "runtime/base/wording.h"

#include <QUrl>

#include <nlohmann/json.hpp>

#include <set>

namespace playbench::schema {
namespace {

/// A URI, split into the document and the unescaped fragment.
struct Address {
    std::string document;
    std::string fragment;

    auto operator<=>(const Address&) const = default;
};

Address resolveAddress(const std::string& base, const std::string& reference) {
    const std::size_t hash = std::min(reference.find('#'), reference.size());
    const QUrl relative(QString::fromStdString(reference.substr(0, hash)));
    const std::string fragment = reference.substr(std::min(hash + 1, reference.size()));
    return {hash == 0
                ? base
                : QUrl(QString::fromStdString(base)).resolved(relative).toString().toStdString(),
            QByteArray::fromPercentEncoding(QByteArray::fromStdString(fragment)).toStdString()};
}

/// The schemas that apply to the very value that `node` applies to.
std::vector<const Node*> appliedInPlace(const Node& node) {
    std::vector<const Node*> nodes = {node.negated, node.condition, node.whenTrue, node.whenFalse};
    for (const auto* list : {&node.allOf, &node.anyOf, &node.oneOf}) {
        nodes.insert(nodes.end(), list->begin(), list->end());
    }
    for (const Dependency& dependency : node.dependencies) {
        nodes.push_back(dependency.node);
    }
    std::erase(nodes, nullptr);
    return nodes;
}

void findVariants(Node& node) {
    if (node.types != types::object || std::ranges::count(node.required, "kind") == 0) {
        return;
    }
    for (const Node* branch : node.oneOf) {
        const Node* kind = findProperty(branch->properties, "kind");
        if (kind == nullptr || !kind->constant || !kind->constant->is_string() ||
            findProperty(node.variants, kind->constant->get<std::string>()) != nullptr) {
            node.variants.clear();
            return;
        }
        node.variants.push_back({kind->constant->get<std::string>(), branch});
    }
}

class Compiler {
public:
    const Node* addFile(const std::string& name, const std::string& text) {
        file_ = name;
        if (const ParsedJson parsed = parseJson(text); !parsed.value) {
            throw InvalidSchema("It is not valid JSON, or it nests too deeply.");
        }
        const Source& source = sources_.emplace_back(Source::parse(text));
        const std::string base = "file:///" + name;
        addressed_[{base, ""}] = &source;
        return nodeFor(source, base);
    }

    std::shared_ptr<const std::deque<Node>> finish() {
        while (!references_.empty()) {
            follow(*references_.begin()->first);
        }
        for (Node& node : *nodes_) {
            file_ = fileOf_.at(&node);
            findVariants(node);
            refuseLoops(node);
        }
        return nodes_;
    }

    /// The file that is being worked on.
    const std::string& file() const { return file_; }

private:
    struct Reference {
        const Source* source = nullptr;
        std::string base;
        std::string file;
        bool beingFollowed = false;
    };

    Node* nodeFor(const Source& source, std::string base) {
        if (const auto known = compiled_.find(&source); known != compiled_.end()) {
            return known->second;
        }
        Node& node = nodes_->emplace_back();
        compiled_[&source] = &node;
        fileOf_[&node] = file_;
        if (source.is_boolean()) {
            node.types = source.get<bool>() ? types::any : 0;
        } else if (!source.is_object()) {
            throw InvalidSchema("Expected a schema, but found " + inQuotes(source.dump()) + ".");
        } else if (source.contains("$ref")) {
            references_[&node] = {&source, base, file_};
        } else {
            if (source.contains("$id")) {
                const Address address = resolveAddress(base, source["$id"].get<std::string>());
                addressed_[address] = &source;
                base = address.document;
            }
            readAnnotations(source, node);
            readConstraints(source, node,
                            [&](const Source& inner) { return nodeFor(inner, base); });
        }
        return &node;
    }

    const Source* locate(const Address& address) const {
        const bool isPointer = address.fragment.starts_with('/');
        const auto found = addressed_.find({address.document, isPointer ? "" : address.fragment});
        if (found == addressed_.end()) {
            return nullptr;
        }
        const Source::json_pointer pointer(isPointer ? address.fragment : "");
        return found->second->contains(pointer) ? &found->second->at(pointer) : nullptr;
    }

    /// Makes `node` a copy of what its `$ref` names.
    void follow(Node& node) {
        const auto pending = references_.find(&node);
        if (pending == references_.end()) {
            return;
        }
        Reference& reference = pending->second;
        file_ = reference.file;
        const auto written = reference.source->at("$ref").get<std::string>();
        if (std::exchange(reference.beingFollowed, true)) {
            throw InvalidSchema("The $ref " + inQuotes(written) + " leads back to itself.");
        }
        const Address address = resolveAddress(reference.base, written);
        const Source* source = locate(address);
        if (source == nullptr) {
            throw InvalidSchema("The $ref " + inQuotes(written) +
                                " names nothing in these schemas, and nothing is downloaded.");
        }
        Node& target = *nodeFor(*source, address.document);
        follow(target);
        node = target;
        readAnnotations(*reference.source, node);
        references_.erase(pending);
    }

    void refuseLoops(const Node& node) {
        if (loopFree_.contains(&node)) {
            return;
        }
        if (!entered_.insert(&node).second) {
            throw InvalidSchema("A schema applies itself to the same value without end.");
        }
        for (const Node* inner : appliedInPlace(node)) {
            refuseLoops(*inner);
        }
        loopFree_.insert(&node);
    }

    std::string file_;
    std::deque<Source> sources_;
    std::shared_ptr<std::deque<Node>> nodes_ = std::make_shared<std::deque<Node>>();
    std::map<const Source*, Node*> compiled_;
    std::map<const Node*, std::string> fileOf_;
    std::map<Address, const Source*> addressed_;
    std::map<Node*, Reference> references_;
    std::set<const Node*> entered_;
    std::set<const Node*> loopFree_;
};

} // namespace

Result<SchemaSet> compile(const std::map<std::string, std::string>& files) {
    Compiler compiler;
    try {
        SchemaSet set;
        for (const auto& [name, text] : files) {
            set.roots[name] = compiler.addFile(name, text);
        }
        set.nodes = compiler.finish();
        return set;
    } catch (const InvalidSchema& failure) {
        return Error{compiler.file() + ": " + failure.what()};
    } catch (const Source::exception& failure) {
        return Error{compiler.file() + ": A keyword has the wrong kind of value. " +
                     failure.what()};
    }
}

} // namespace playbench::schema
