"""A bicycle hire shop small enough to work every expected figure out by hand."""

from sumwise import Analyst

TODAY = "2026-03-15"
RENTALS = """rental_id,member_id,start_date,bike,station,minutes,fee
R01,M1,2025-01-06,Cargo,Harbour,30,$12.00
R02,M1,2025-01-18,Tandem,Museum,95,$40.00
R03,M2,2025-02-03,Folding,Harbour,20,$6.00
R04,M3,2025-02-14,Cargo,Airport,60,$25.00
R05,M2,2025-07-09,Folding,Museum,45,$17.00
R06,M1,2026-01-05,Tandem,Harbour,120,$55.00
R07,M3,2026-01-20,Cargo,Harbour,35,$14.00
R08,M4,2026-02-02,Folding,Airport,15,$5.00
R09,M1,2026-02-11,Cargo,Museum,80,$33.00
R10,M4,2026-03-01,Tandem,Harbour,50,$18.00
"""
MEMBERS = """member_id,member_name,city,age
M1,Ana,Porto,34
M2,Bo,Porto,51
M3,Cy,Ghent,28
M4,Di,Lund,45
M5,Ed,Ghent,62
"""
LESSONS = """课程号,上课日期,科目,校区,学费
K1,2025-03-01,钢琴,东城,300元
K2,2025-03-08,书法,西城,120元
K3,2025-09-02,钢琴,西城,280元
K4,2026-02-10,围棋,东城,150元
K5,2026-02-17,钢琴,东城,320元
"""


class Shop:
    def __init__(self, folder, **tables):
        self.folder, self.analyst = folder, Analyst()
        self.files = [folder / f"{name}.csv" for name in tables]
        for path, content in zip(self.files, tables.values(), strict=True):
            path.write_text(content, encoding="utf-8")

    def glossary(self, content):
        (self.folder / "glossary.toml").write_text(content, encoding="utf-8")

    def ask(self, question, after=None, today=TODAY):
        return self.analyst.ask(question, *self.files, thread=after and after.thread_id, today=today)

    def check(self, question, sql):
        return self.analyst.check(question, sql, *self.files, today=TODAY)

    def sql(self, sql, question=""):
        return self.analyst.sql(sql, *self.files, question=question)
