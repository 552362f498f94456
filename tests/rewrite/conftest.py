import pytest

from sumwise.datasets.store import Store
from sumwise.plan import Run
from sumwise.settings import Settings

FILES = {
    "orders.csv": """order_id,customer_id,order_date,Product Line,region,city,sales,quantity,size,fiscal_year
1,C1,2024-12-30,Office Supplies,华东,上海,100,1,10,2024
2,C1,2025-01-15,Computers,华东,杭州,250,2,12,2025
3,C2,2025-03-01,Computers,华北,北京,400,4,large,2025
4,C3,2025-03-20,Accessories,华北,北京,50,5,8,2025
5,C2,2025-07-04,Office Supplies,华东,上海,75,3,small,2025
6,C3,2025-07-09,Accessories,华南,广州,20,1,XL,2025
""",
    "customers.csv": """customer_id,customer_name,country,segment,city
C1,Acme Trading,China,Retail,上海
C2,Birch & Co,Germany,Wholesale,柏林
C3,Cedar Labs,Germany,Retail,柏林
C4,Dune Works,France,Retail,巴黎
""",
    "staff.csv": "person,on_leave,在职,bonus(%)\nAnn,true,是,5\nBo,false,是,20\nCy,false,否,12\n",
    "预算.csv": "部门,金额（元）\n销售部,10\n财务部,20\n",
}


@pytest.fixture(scope="session")
def shop(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shop")
    for name, content in FILES.items():
        (folder / name).write_text(content, encoding="utf-8")
    with Store(Settings(folder / "home")).open([str(folder / name) for name in FILES], Run()) as dataset:
        yield dataset
