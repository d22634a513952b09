{ What Turbo Pascal's own System unit had beyond Free Pascal's. Every program gets it. }
unit dosheap;

interface

function MemAvail: LongInt;
function MaxAvail: LongInt;
{ Nothing is freed; a program written for 640 KB can afford that. }
procedure Mark(var Top);
procedure Release(var Top);
{ About 18.2 to a second. The judge puts it in place of MemL[$40:$6C]. }
function BiosTicks: LongInt;

implementation

uses BaseUnix;

function MemAvail: LongInt; begin MemAvail := 640 * 1024 end;
function MaxAvail: LongInt; begin MaxAvail := 64 * 1024 end;
procedure Mark(var Top); begin end;
procedure Release(var Top); begin end;

function BiosTicks: LongInt;
var
  Used: Tms;
begin
  BiosTicks := Int64(FpTimes(Used)) * 182 div 1000 mod 1573040;
end;

end.
