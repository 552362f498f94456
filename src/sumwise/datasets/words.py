"""The word lists by which keys, roles and series of files are recognised."""

# What a name ends with when its column identifies something.
KEY_WORDS = frozenset(
    {"id", "ids", "uid", "uuid", "guid", "key", "pk", "fk", "code", "cd", "no", "nr", "num", "number", "ref", "sku"}
)
FUSED_KEY_WORDS = ("code", "key", "id", "no")
NOT_FUSED_KEYS = frozenset(
    {"valid", "invalid", "unpaid", "prepaid", "liquid", "hybrid", "solid", "fluid", "casino", "turkey"}
)
CHINESE_KEY_WORDS = ("编号", "编码", "代码", "代号", "号码", "标识", "主键", "号", "码")
NAME_WORDS = frozenset({"name", "title"})
CHINESE_NAME_WORDS = ("名称", "姓名", "名字", "名")

# Columns that only count a table's own rows.
ROW_COUNTERS = frozenset(
    {"序号", "行号", "排名", "名次", "no", "nr", "num", "number", "index", "idx", "row", "rank", "seq", "sn", "#"}
)

# Words of a table's name that say nothing of what its rows are.
TABLE_FILLERS = frozenset(
    {"tbl", "tb", "t", "dim", "fact", "ref", "lookup", "list", "table", "data", "master", "info", "export"}
)
CHINESE_TABLE_FILLERS = ("表", "信息", "资料", "档案", "名单", "名册", "清单", "列表", "目录", "数据", "基础", "基本")

# Chinese keys whose names do not spell out what they identify.
CHINESE_KEY_OWNERS = {"工号": "员工", "学号": "学生", "单号": "订单", "货号": "商品"}

IRREGULAR_PLURALS = {"people": "person", "children": "child", "men": "man", "women": "woman", "statuses": "status"}

# Names for the same kind of thing.
SAME_ENTITIES = (
    frozenset({"customer", "cust", "client", "buyer", "客户", "顾客", "买家"}),
    frozenset({"product", "item", "good", "产品", "商品", "货品"}),
    frozenset({"employee", "emp", "staff", "worker", "员工", "职员", "职工", "人员"}),
    frozenset({"supplier", "vendor", "供应商", "供货商"}),
    frozenset({"store", "shop", "门店", "店铺", "商店"}),
    frozenset({"department", "部门"}),
    frozenset({"order", "订单"}),
    frozenset({"user", "用户"}),
    frozenset({"member", "会员"}),
    frozenset({"student", "pupil", "学生", "学员"}),
    frozenset({"teacher", "instructor", "教师", "老师"}),
    frozenset({"course", "课程"}),
    frozenset({"category", "类别", "品类", "分类"}),
    frozenset({"warehouse", "仓库"}),
    frozenset({"project", "项目"}),
    frozenset({"contract", "合同"}),
    frozenset({"account", "账户"}),
)

# A column named for a role refers to a table of people; one named for a superior may refer to its own table.
ROLES = frozenset(
    {
        "manager",
        "mgr",
        "supervisor",
        "owner",
        "assignee",
        "author",
        "creator",
        "approver",
        "rep",
        "salesperson",
        "agent",
    }
    | {"经理", "主管", "上级", "负责人", "经办人", "业务员", "销售员", "审批人", "创建人"}
)
PEOPLE = frozenset({"employee", "staff", "user", "person", "员工", "职员", "职工", "人员", "用户"})
SUPERIORS = frozenset(
    {"parent", "manager", "mgr", "supervisor", "boss", "report", "上级", "父级", "父", "主管", "经理"}
)

# Words that make a number a count of things, and keys that only sort rows into classes.
COUNT_WORDS = frozenset({"count", "total", "number", "num", "n", "qty", "per", "max", "min", "avg", "数", "量"})
CATEGORIES = frozenset(
    {"status", "state", "type", "zip", "postal", "post", "currency", "line", "version", "状态", "类型", "型", "邮政"}
)

MONTH_NAMES = (
    *("january", "february", "march", "april", "may", "june", "july", "august", "september", "october"),
    *("november", "december", "jan", "feb", "mar", "apr", "jun", "jul", "aug", "sept", "sep", "oct", "nov", "dec"),
)
CHINESE_PERIOD_UNITS = ("年度", "月份", "季度", "年", "月", "日", "周", "期")

# Dates that systems write where there is none.
PLACEHOLDER_DATES = ("0001-01-01", "1753-01-01", "1899-12-30", "1899-12-31", "1900-01-01", "1970-01-01", "9999-12-31")
